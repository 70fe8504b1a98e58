import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "../deps/zod.ts";
import { hideCredentials, messageOf } from "../errors.ts";
import { FORMAT, sizeOf } from "./layout.ts";

export const MANIFEST = "kb.json";
const DATA = "things.bin";
const BUNDLED = new URL("../../knowledge/", import.meta.url);

const count = z.int().nonnegative();
const manifestSchema = z.object({
  format: z.literal([1, FORMAT]),
  sources: z.array(z.object({ name: z.string(), licence: z.string() })),
  kinds: z.array(z.string()),
  counts: z.object({
    things: count,
    names: count,
    textBytes: count,
    descriptions: count.optional(),
  }),
  /** Of `things.bin`. */
  sha256: z.string(),
  /** Of `kinds`, `counts` and `sha256`, so it stands for the whole base. */
  checksum: z.string(),
});

export type KnowledgeManifest = z.infer<typeof manifestSchema>;

/** A checked knowledge base. Its bytes are shared, so sending it to a Worker copies little. */
export interface StoredKnowledge {
  manifest: KnowledgeManifest;
  buffer: ArrayBufferLike;
}

/** Reads a folder or a URL, by default the bundled base. */
export async function readKnowledge(location: string | URL = BUNDLED): Promise<StoredKnowledge> {
  try {
    const manifest = parseManifest((await readFile(location, MANIFEST)).slice());
    const bytes = await readFile(location, DATA), size = sizeOf(manifest.counts);
    if (bytes.length !== size) {
      throw new Error(`${DATA} is damaged: it has ${bytes.length} bytes, not ${size}`);
    }
    if (sha256(bytes) !== manifest.sha256) {
      throw new Error(`${DATA} is damaged: its checksum is not the one in ${MANIFEST}`);
    }
    return { manifest, buffer: bytes.buffer };
  } catch (cause) {
    throw new Error(
      hideCredentials(`cannot load the knowledge base ${location}: ${messageOf(cause)}`),
    );
  }
}

/** The contents of a knowledge base's folder, by file name. */
export function knowledgeFiles(
  { sources, kinds, counts }: Pick<KnowledgeManifest, "sources" | "kinds" | "counts">,
  data: Uint8Array,
): Record<string, Uint8Array> {
  const facts = { format: FORMAT, sources, kinds, counts, sha256: sha256(data) };
  const manifest = { ...facts, checksum: checksumOf(facts) };
  return { [MANIFEST]: Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`), [DATA]: data };
}

/** Reads into shared memory. A local file goes straight there, so that it is never held twice. */
async function readFile(folder: string | URL, name: string): Promise<Uint8Array> {
  const location = String(folder);
  if (/^https?:\/\//.test(location)) {
    const response = await fetch(`${location.replace(/\/$/, "")}/${name}`);
    if (response.ok) {
      const fetched = await response.bytes();
      const bytes = new Uint8Array(new SharedArrayBuffer(fetched.length));
      bytes.set(fetched);
      return bytes;
    }
    await response.body?.cancel();
    throw new Error(`the server answered ${response.status} for ${name}`);
  }
  try {
    using file = await Deno.open(
      join(/^file:/.test(location) ? fileURLToPath(folder) : location, name),
    );
    const bytes = new Uint8Array(new SharedArrayBuffer((await file.stat()).size));
    let done = 0;
    for (let read; done < bytes.length && (read = await file.read(bytes.subarray(done)));) {
      done += read;
    }
    return bytes.subarray(0, done);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory) {
      throw new Error(`there is no ${name} there. Give a folder that "docl kb build" made`);
    }
    throw error;
  }
}

function parseManifest(bytes: Uint8Array): KnowledgeManifest {
  let json: { format?: unknown } | null;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw new Error(`${MANIFEST} is damaged: it is not JSON (${messageOf(error)})`);
  }
  if (typeof json?.format === "number" && json.format > FORMAT) {
    throw new Error(
      `it has format ${json.format}, and this docl reads up to ${FORMAT}. Upgrade docl`,
    );
  }
  const { data, error } = manifestSchema.safeParse(json);
  if (error) {
    throw new Error(`${MANIFEST} is damaged: ${z.prettifyError(error).replace(/\s+/g, " ")}`);
  }
  if (data.checksum === checksumOf(data)) return data;
  throw new Error(`${MANIFEST} is damaged: its checksum does not fit its contents`);
}

function checksumOf(
  facts: Pick<KnowledgeManifest, "kinds" | "counts" | "sha256"> & { format: number },
): string {
  const { things, names, textBytes, descriptions } = facts.counts;
  const all = [facts.kinds, things, names, textBytes, facts.sha256];
  if (facts.format > 1) all.push(facts.format, descriptions ?? 0);
  return sha256(Buffer.from(JSON.stringify(all)));
}

function sha256(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("hex");
}
