// One large file over HTTP, through cut connections, busy servers and restarts of this process.

import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../errors.ts";
import type { Logger } from "../log.ts";
import { retry } from "../retry.ts";

/** Attempts in a row that get no further than an earlier one did. */
const MAX_ATTEMPTS = 7;
const MAX_WAIT_MS = 300_000;

export interface TransferOptions {
  signal?: AbortSignal;
  /** Hears of each retry. */
  logger?: Logger;
  /** How long the server may be silent. */
  stallMs?: number;
  /** The first wait before a retry. Later ones double, unless the server names one. */
  retryMs?: number;
}

export interface Download extends TransferOptions {
  url: string;
  token?: string;
  /** Where the file goes, once it is whole and right. */
  path: string;
  /** Where it is kept until then, on the same file system. */
  partialFolder: string;
  sha256?: string;
  onProgress?: (bytes: number, total: number) => void;
}

/** Trying again would not help. */
class PermanentError extends Error {}

class BusyError extends Error {
  constructor(message: string, readonly waitMs?: number) {
    super(message);
  }
}

export async function download(job: Download): Promise<void> {
  const { url, path, sha256, signal, retryMs = 1000 } = job;
  await Deno.mkdir(job.partialFolder, { recursive: true });
  const key = sha256 ?? createHash("sha256").update(url).digest("hex");
  const partial = join(job.partialFolder, `${encodeURIComponent(key)}.partial`);
  using file = await Deno.open(partial, { read: true, write: true, create: true });
  // Processes that share a cache take turns, and one that is killed lets go.
  while (!await file.tryLock(true)) await sleep(200, undefined, { signal });
  if (existsSync(path)) return;
  // Without a checksum, nothing shows that an earlier run's bytes are of the same file.
  if (!sha256) await file.truncate();

  const transfer = new Transfer(job, file);
  let furthest = 0;
  await retry(() => transfer.attempt(), {
    signal,
    firstWaitMs: retryMs,
    maxWaitMs: MAX_WAIT_MS,
    hasProgressed: () => furthest < (furthest = Math.max(furthest, transfer.bytes)),
    onFailure(error, next) {
      signal?.throwIfAborted();
      // A server that has never answered means that there is no network, or a wrong address.
      const isHopeless = error instanceof PermanentError || !transfer.hasAnswered;
      if (isHopeless || next.failures === MAX_ATTEMPTS) throw error;
      const waitMs = Math.min((error as BusyError).waitMs ?? next.waitMs, MAX_WAIT_MS);
      job.logger?.warn("a download failed, and will be resumed", {
        file: basename(path),
        reason: messageOf(error),
        seconds: Math.ceil(waitMs / 1000),
      });
      return waitMs;
    },
  });
  signal?.throwIfAborted();
  await file.sync();
  await Deno.rename(partial, path);
}

class Transfer {
  /** How much of the file is on disk. */
  bytes = 0;
  hasAnswered = false;
  #total?: number;
  readonly #name: string;

  constructor(private readonly job: Download, private readonly file: Deno.FsFile) {
    this.#name = basename(job.path);
  }

  /** Fetches what is missing. Throws unless the file is then whole and right. */
  async attempt(): Promise<void> {
    const { stallMs = 60_000, sha256 } = this.job;
    const stall = new AbortController();
    const giveUp = () => stall.abort(new Error(`the hub sent nothing for ${stallMs / 1000} s`));
    const signal = AbortSignal.any([stall.signal, this.job.signal ?? stall.signal]);
    let timer = setTimeout(giveUp, stallMs);
    let isResumed: boolean;
    try {
      this.bytes = await this.file.seek(0, Deno.SeekMode.End);
      const response = await this.#rest(signal);
      // A mirror that ignores ranges sends it all again.
      if (response?.status === 200) await this.#discard();
      isResumed = this.bytes > 0;
      for await (const chunk of response?.body ?? []) {
        clearTimeout(timer);
        timer = setTimeout(giveUp, stallMs);
        await this.#append(chunk);
      }
    } finally {
      clearTimeout(timer);
      stall.abort();
    }
    if (this.bytes < (this.#total ?? 0)) {
      throw new Error(`${this.#name} ended after ${this.bytes} of ${this.#total} bytes`);
    }
    if (!sha256 || sha256 === await this.#checksum()) return;
    await this.#discard();
    // The fault may be in the bytes that were kept, so a resumed file gets another chance.
    const message = `the hub's ${this.#name} is not the file that the model was trained with`;
    throw isResumed ? new Error(message) : new PermanentError(message);
  }

  /** The bytes that are missing, or with status 200 all of them. Undefined if none are missing. */
  async #rest(signal: AbortSignal): Promise<Response | undefined> {
    if (this.#total === undefined) {
      // A proxy may pass on a body that was cut short as if it were whole, so ask for the size.
      const probe = await this.#get("0-0", signal);
      const size = probe.status === 200
        ? probe.headers.get("content-length")
        : probe.headers.get("content-range")?.split("/")[1];
      this.#total = Number(size) || undefined;
      if (probe.status === 200) return probe;
      await probe.body?.cancel();
    }
    return this.bytes >= (this.#total ?? Infinity)
      ? undefined
      : await this.#get(`${this.bytes}-`, signal);
  }

  async #get(range: string, signal: AbortSignal): Promise<Response> {
    const { url, token } = this.job;
    // `fetch` drops the token when it is redirected to another origin.
    const headers = { range: `bytes=${range}`, ...token && { authorization: `Bearer ${token}` } };
    const response = await fetch(url, { headers, signal });
    this.hasAnswered = true;
    if (response.ok) return response;
    await response.body?.cancel();
    const { status } = response, message = `the hub answered ${status} for ${this.#name}`;
    if (status === 408 || status === 429 || status >= 500) {
      throw new BusyError(message, waitAskedBy(response));
    }
    throw new PermanentError(
      message + (status === 401 || status === 403 ? "; check HF_TOKEN" : ""),
    );
  }

  async #append(chunk: Uint8Array): Promise<void> {
    try {
      for (let at = 0; at < chunk.length;) at += await this.file.write(chunk.subarray(at));
    } catch (cause) {
      throw new PermanentError(`cannot write ${this.#name}: ${messageOf(cause)}`, { cause });
    }
    this.bytes += chunk.length;
    if (this.#total) this.job.onProgress?.(this.bytes, this.#total);
  }

  async #discard(): Promise<void> {
    await this.file.truncate();
    this.bytes = await this.file.seek(0, Deno.SeekMode.Start);
  }

  async #checksum(): Promise<string> {
    const hash = createHash("sha256"), buffer = new Uint8Array(1 << 20);
    await this.file.seek(0, Deno.SeekMode.Start);
    for (let read; (read = await this.file.read(buffer)) !== null;) {
      hash.update(buffer.subarray(0, read));
    }
    return hash.digest("hex");
  }
}

/** `Retry-After` is a number of seconds, or a date. */
function waitAskedBy({ headers }: Response): number | undefined {
  const value = headers.get("retry-after") ?? "";
  const waitMs = /^\d+$/.test(value) ? 1000 * Number(value) : Date.parse(value) - Date.now();
  return waitMs > 0 ? waitMs : undefined;
}
