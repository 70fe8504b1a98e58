import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { importHub } from "../deps/huggingface.ts";
import { messageOf } from "../errors.ts";
import { removeAbandoned, writeAtomically } from "../files/atomic.ts";
import type { EncoderSpec } from "./manifest.ts";

export const ENCODER_FILES = {
  config: "config.json",
  tokenizer: "tokenizer.json",
  weights: "model.safetensors",
} as const;

export type EncoderFile = keyof typeof ENCODER_FILES;

const HUB = "https://huggingface.co";
const STALL_MS = 60_000;

/** Hears how many of a file's bytes have come. */
export type DownloadObserver = (file: string, bytes: number, total: number) => void;

export interface DownloadOptions {
  revision?: string;
  /** A file with another checksum is not kept. */
  sha256?: EncoderSpec["sha256"];
  onDownload?: DownloadObserver;
  signal?: AbortSignal;
  /** How long the hub may be silent. */
  stallMs?: number;
}

/** Fetches those of an encoder's files that `folder` lacks. `HF_ENDPOINT` and `HF_TOKEN` apply. */
export async function downloadEncoder(
  repo: string,
  folder: string,
  options: DownloadOptions,
): Promise<void> {
  const files = Object.keys(ENCODER_FILES) as EncoderFile[];
  const missing = () => files.filter((file) => !existsSync(join(folder, ENCODER_FILES[file])));
  if (missing().length === 0) return;
  const hubUrl = Deno.env.get("HF_ENDPOINT")?.replace(/\/+$/, "") || HUB;
  await Deno.mkdir(folder, { recursive: true });
  try {
    for (const file of missing()) {
      const path = join(folder, ENCODER_FILES[file]);
      await removeAbandoned(path);
      await writeAtomically(path, chunksOf(file, { ...options, repo, hubUrl }));
    }
  } catch (cause) {
    throw new Error(
      `the download failed (${messageOf(cause)}). To do without it, get ` +
        `${missing().map((file) => ENCODER_FILES[file]).join(", ")} from ` +
        `${hubUrl}/${repo}/tree/${options.revision ?? "main"}. Put them in ${folder}, ` +
        "or name a folder that has all three with --encoder-dir",
      { cause },
    );
  }
}

/** Throws at the end, unless the file is whole and right. */
async function* chunksOf(
  file: EncoderFile,
  options: DownloadOptions & { repo: string; hubUrl: string },
): AsyncGenerator<Uint8Array> {
  const { repo, revision, hubUrl, stallMs = STALL_MS } = options, path = ENCODER_FILES[file];
  const stall = new AbortController();
  const watch = () =>
    setTimeout(
      () => stall.abort(new Error(`the hub sent nothing for ${stallMs / 1000} s`)),
      stallMs,
    );
  const signal = AbortSignal.any([stall.signal, ...options.signal ? [options.signal] : []]);
  const { downloadFile } = await importHub();
  let timer = watch();
  try {
    const blob = await downloadFile({
      repo,
      revision,
      path,
      hubUrl,
      accessToken: Deno.env.get("HF_TOKEN") || undefined,
      xet: false,
      fetch: async (url, init) => withTag(await fetch(url, { ...init, signal })),
    });
    if (!blob) throw new Error(`the hub has no ${path} for it`);
    const hash = createHash("sha256");
    let bytes = 0;
    for await (const chunk of blob.stream()) {
      clearTimeout(timer);
      timer = watch();
      hash.update(chunk);
      bytes += chunk.length;
      yield chunk;
      options.onDownload?.(`${repo}/${path}`, bytes, blob.size);
    }
    if (bytes !== blob.size) throw new Error(`${path} ended after ${bytes} of ${blob.size} bytes`);
    if (options.sha256 && options.sha256[file] !== hash.digest("hex")) {
      throw new Error(`the hub's ${path} is not the file that the model was trained with`);
    }
  } finally {
    clearTimeout(timer);
  }
}

/** The hub's client insists on an ETag, which some mirrors leave out. Checksums do its job here. */
function withTag(response: Response): Response {
  if (response.headers.has("etag")) return response;
  const headers: [string, string][] = [...response.headers, ["etag", '"none"']];
  return new Response(response.body, { status: response.status, headers });
}
