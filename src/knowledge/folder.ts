import { Buffer } from "node:buffer";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "../deps/zod.ts";
import { hideCredentials, messageOf } from "../errors.ts";
import { sizeOf } from "./layout.ts";

export const KNOWLEDGE_FORMAT = 1;
export const MANIFEST = "kb.json";
const DATA = "things.bin";
const BUNDLED = new URL("../../knowledge/", import.meta.url);

const count = z.int().nonnegative();
const manifestSchema = z.object({
  format: z.literal(KNOWLEDGE_FORMAT),
  sources: z.array(z.object({ name: z.string(), licence: z.string() })),
  kinds: z.array(z.string()),
  counts: z.object({ things: count, names: count, textBytes: count }),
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
    const manifest = await parseManifest(await readFile(location, MANIFEST));
    const bytes = await readFile(location, DATA), size = sizeOf(manifest.counts);
    if (bytes.length !== size) {
      throw new Error(`${DATA} is damaged: it has ${bytes.length} bytes, not ${size}`);
    }
    if (await sha256(bytes) !== manifest.sha256) {
      throw new Error(`${DATA} is damaged: its checksum is not the one in ${MANIFEST}`);
    }
    const buffer = new SharedArrayBuffer(size);
    new Uint8Array(buffer).set(bytes);
    return { manifest, buffer };
  } catch (cause) {
    throw new Error(
      hideCredentials(`cannot load the knowledge base ${location}: ${messageOf(cause)}`),
    );
  }
}

/** The contents of a knowledge base's folder, by file name. */
export async function knowledgeFiles(
  { sources, kinds, counts }: Pick<KnowledgeManifest, "sources" | "kinds" | "counts">,
  data: Uint8Array<ArrayBuffer>,
): Promise<Record<string, Uint8Array>> {
  const facts = { format: KNOWLEDGE_FORMAT, sources, kinds, counts, sha256: await sha256(data) };
  const manifest = { ...facts, checksum: await checksumOf(facts) };
  return { [MANIFEST]: Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`), [DATA]: data };
}

async function readFile(folder: string | URL, name: string): Promise<Uint8Array<ArrayBuffer>> {
  const location = String(folder);
  if (/^https?:\/\//.test(location)) {
    const response = await fetch(`${location.replace(/\/$/, "")}/${name}`);
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
    await response.body?.cancel();
    throw new Error(`the server answered ${response.status} for ${name}`);
  }
  try {
    return await Deno.readFile(
      join(/^file:/.test(location) ? fileURLToPath(folder) : location, name),
    );
  } catch (error) {
    if (error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory) {
      throw new Error(`there is no ${name} there. Give a folder that "docl kb build" made`);
    }
    throw error;
  }
}

async function parseManifest(bytes: Uint8Array): Promise<KnowledgeManifest> {
  let json: { format?: unknown } | null;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw new Error(`${MANIFEST} is damaged: it is not JSON (${messageOf(error)})`);
  }
  if (typeof json?.format === "number" && json.format > KNOWLEDGE_FORMAT) {
    throw new Error(
      `it has format ${json.format}, and this docl reads up to ${KNOWLEDGE_FORMAT}. Upgrade docl`,
    );
  }
  const { data, error } = manifestSchema.safeParse(json);
  if (error) {
    throw new Error(`${MANIFEST} is damaged: ${z.prettifyError(error).replace(/\s+/g, " ")}`);
  }
  if (data.checksum === await checksumOf(data)) return data;
  throw new Error(`${MANIFEST} is damaged: its checksum does not fit its contents`);
}

function checksumOf(
  facts: Pick<KnowledgeManifest, "kinds" | "counts" | "sha256">,
): Promise<string> {
  const { things, names, textBytes } = facts.counts;
  return sha256(Buffer.from(JSON.stringify([facts.kinds, things, names, textBytes, facts.sha256])));
}

/** Web Crypto hashes on another thread, while the model is being read. */
async function sha256(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  return Buffer.from(await crypto.subtle.digest("SHA-256", bytes)).toString("hex");
}
