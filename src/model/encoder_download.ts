import { existsSync } from "node:fs";
import { join } from "node:path";
import { cacheDir } from "../cache_dir.ts";
import { hideCredentials, messageOf } from "../errors.ts";
import { download, type TransferOptions } from "./download.ts";
import type { EncoderSpec } from "./manifest.ts";

export const ENCODER_FILES = {
  config: "config.json",
  tokenizer: "tokenizer.json",
  weights: "model.safetensors",
} as const;

export type EncoderFile = keyof typeof ENCODER_FILES;

const HUB = "https://huggingface.co";

/** Hears how many of a file's bytes have come. */
export type DownloadObserver = (file: string, bytes: number, total: number) => void;

export interface DownloadOptions extends TransferOptions {
  revision?: string;
  /** A file with another checksum is not kept. */
  sha256?: EncoderSpec["sha256"];
  onDownload?: DownloadObserver;
}

/**
 * Fetches those of an encoder's files that `folder` lacks. `HF_ENDPOINT` and `HF_TOKEN` apply. The
 * hub's own client is not used: it cannot resume, and refuses mirrors' tokens and answers.
 */
export async function downloadEncoder(
  repo: string,
  folder: string,
  { revision = "main", sha256, onDownload, ...transfer }: DownloadOptions,
): Promise<void> {
  const files = Object.keys(ENCODER_FILES) as EncoderFile[];
  const missing = () => files.filter((file) => !existsSync(join(folder, ENCODER_FILES[file])));
  if (missing().length === 0) return;
  const hub = Deno.env.get("HF_ENDPOINT")?.replace(/\/+$/, "") || HUB;
  await Deno.mkdir(folder, { recursive: true });
  try {
    for (const file of missing()) {
      const name = ENCODER_FILES[file];
      await download({
        ...transfer,
        url: `${hub}/${repo}/resolve/${revision}/${name}`,
        token: Deno.env.get("HF_TOKEN")?.trim(),
        path: join(folder, name),
        partialFolder: cacheDir("encoders", ".partial"),
        sha256: sha256?.[file],
        onProgress: (bytes, total) => onDownload?.(`${repo}/${name}`, bytes, total),
      });
    }
  } catch (cause) {
    const message = `the download failed (${messageOf(cause)}). To do without it, get ` +
      `${missing().map((file) => ENCODER_FILES[file]).join(", ")} from ` +
      `${hub}/${repo}/tree/${revision}. Put them in ${folder}, ` +
      "or name a folder that has all three with --encoder-dir";
    // A mirror's address may have a password in it.
    throw new Error(hideCredentials(message), { cause });
  }
}
