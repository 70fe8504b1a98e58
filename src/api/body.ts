import { Buffer } from "node:buffer";
import type { IncomingMessage } from "node:http";
import { messageOf } from "../errors.ts";
import { parseJson } from "../events/json.ts";
import { HttpError } from "../server/http_error.ts";
import { busy, type Place } from "./queue.ts";

export interface BodyLimits {
  maxBytes: number;
  /** How long a body may take to arrive, since meanwhile it holds a place in the queue. */
  timeoutMs: number;
}

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** A request's body as JSON, whatever its content type: curl's default is that of a form. */
export async function readJson(
  request: IncomingMessage,
  place: Place,
  limits: BodyLimits,
): Promise<unknown> {
  const encoding = request.headers["content-encoding"] ?? "identity";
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

/** Counts a body as it comes, so that a stalled upload holds only what it has sent. */
async function readBytes(
  request: IncomingMessage,
  place: Place,
  { maxBytes, timeoutMs }: BodyLimits,
): Promise<Uint8Array> {
  if (Number(request.headers["content-length"]) > maxBytes) throw tooLarge(maxBytes);
  const { promise: ended, resolve, reject } = Promise.withResolvers<void>();
  const chunks: Uint8Array[] = [];
  let size = 0;
  function keep(chunk: Uint8Array): void {
    if ((size += chunk.length) > maxBytes) reject(tooLarge(maxBytes));
    else if (!place.holdBody(chunk.length)) reject(busy());
    else chunks.push(chunk);
  }
  const timer = setTimeout(() => {
    const message = `the body took over ${timeoutMs / 1000} s to arrive`;
    reject(new HttpError("timeout", message, { headers: { connection: "close" } }));
  }, timeoutMs);
  request.on("data", keep).once("end", resolve)
    .once("close", () => reject(new HttpError("invalid-json", "the body was cut short")));
  try {
    await ended;
    return Buffer.concat(chunks);
  } finally {
    clearTimeout(timer);
    // What is left of a refused body is read and dropped, so that its client gets the answer.
    request.off("data", keep);
    chunks.length = 0;
  }
}

function tooLarge(maxBytes: number): HttpError {
  return new HttpError("too-large", `the body is above the limit of ${maxBytes} bytes`);
}
