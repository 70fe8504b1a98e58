import { Buffer } from "node:buffer";
import { messageOf } from "../errors.ts";
import { parseJson } from "../events/json.ts";
import { HttpError } from "../server/http_error.ts";
import type { Place } from "./queue.ts";

export interface BodyLimits {
  maxBytes: number;
  /** How long a body may take to arrive, since meanwhile it holds a place in the queue. */
  timeoutMs: number;
}

/**
 * A body that says it is no larger is read in one call, which costs far less than a stream. Others
 * are counted as they come, so that a stalled upload holds only what it has sent.
 */
const SMALL_BYTES = 64 * 1024;
/** How long a refusal waits for a body that is on its way. */
const SKIP_MS = 100;

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** A request's body as JSON, whatever its content type: curl's default is that of a form. */
export async function readJson(
  request: Request,
  place: Place,
  limits: BodyLimits,
): Promise<unknown> {
  const encoding = request.headers.get("content-encoding") ?? "identity";
  if (encoding !== "identity") {
    throw new HttpError("unsupported-encoding", `send the body uncompressed, not as ${encoding}`);
  }
  const bytes = await readBytes(request, place, limits);
  let text: string;
  try {
    text = utf8.decode(bytes);
  } catch {
    throw new HttpError("encoding", "the body is not valid UTF-8");
  }
  try {
    return parseJson(text);
  } catch (error) {
    const expected = 'send one object, such as {"text": "…"}, or an array of them';
    throw new HttpError("invalid-json", `the body is not JSON (${messageOf(error)}); ${expected}`);
  }
}

/**
 * Reads a small body and drops it. An answer that leaves its body unread closes the connection, and
 * a crowd of refused clients that all connect again costs more than reading does.
 */
export async function skipBody(request: Request): Promise<void> {
  if (!(declaredSize(request) <= SMALL_BYTES)) return;
  const done = Promise.withResolvers();
  const timer = setTimeout(done.resolve, SKIP_MS);
  request.bytes().then(done.resolve, done.resolve);
  await done.promise;
  clearTimeout(timer);
}

/** NaN if the request does not say. */
function declaredSize({ headers }: Request): number {
  return Number(headers.get("content-length") ?? NaN);
}

async function readBytes(
  request: Request,
  place: Place,
  { maxBytes, timeoutMs }: BodyLimits,
): Promise<Uint8Array> {
  const declared = declaredSize(request);
  if (declared > maxBytes) throw tooLarge(maxBytes);
  let size = 0;
  function count(bytes: number): void {
    if ((size += bytes) > maxBytes) throw tooLarge(maxBytes);
    place.hold(bytes);
  }

  const late = Promise.withResolvers<never>();
  const timer = setTimeout(() => {
    late.reject(new HttpError("timeout", `the body took over ${timeoutMs / 1000} s to arrive`));
  }, timeoutMs);
  try {
    if (declared <= SMALL_BYTES) {
      count(declared);
      return await Promise.race([request.bytes(), late.promise]);
    }
    const reader = request.body?.getReader();
    const chunks: Uint8Array[] = [];
    for (let chunk; (chunk = (await Promise.race([reader?.read(), late.promise]))?.value);) {
      count(chunk.length);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    if (error instanceof HttpError) throw error;
    throw new HttpError("invalid-json", "the body was cut short");
  } finally {
    clearTimeout(timer);
  }
}

function tooLarge(maxBytes: number): HttpError {
  return new HttpError("too-large", `the body is above the limit of ${maxBytes} bytes`);
}
