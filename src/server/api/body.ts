import { Buffer } from "node:buffer";
import { messageOf } from "../../errors.ts";
import { parseJson } from "../../events/json.ts";
import { HttpError } from "../http_error.ts";
import type { Place } from "./queue.ts";

export interface BodyLimits {
  maxBytes: number;
  /** How long a body may take to arrive, since meanwhile it holds a place in the queue. */
  timeoutMs: number;
}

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

async function readBytes(
  request: Request,
  place: Place,
  { maxBytes, timeoutMs }: BodyLimits,
): Promise<Uint8Array> {
  const tooLarge = () =>
    new HttpError("too-large", `the body is above the limit of ${maxBytes} bytes`);
  if (Number(request.headers.get("content-length")) > maxBytes) throw tooLarge();
  const reader = request.body?.getReader();
  const chunks: Uint8Array[] = [];
  let size = 0;
  let isLate = false;
  const timer = setTimeout(() => {
    isLate = true;
    reader?.cancel();
  }, timeoutMs);
  try {
    for (let chunk; (chunk = (await reader?.read())?.value);) {
      if ((size += chunk.length) > maxBytes) throw tooLarge();
      place.hold(chunk.length);
      chunks.push(chunk);
    }
  } catch (error) {
    if (error instanceof HttpError) throw error;
    if (!isLate) throw new HttpError("invalid-json", "the body was cut short");
  } finally {
    clearTimeout(timer);
  }
  if (isLate) throw new HttpError("timeout", `the body took over ${timeoutMs / 1000} s to arrive`);
  return chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
}
