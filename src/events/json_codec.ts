import { messageOf } from "../errors.ts";
import { type Bytes, type Codec, Refusal } from "./codec.ts";
import { parseJson } from "./json.ts";

/** Confluent's serialisers put a zero and a four-byte schema id before the payload. */
const FRAME_BYTES = 5;

/** News may well start with `[` or `"`, so only these starts make a keyed record JSON. */
const JSON_START = /^\s*(?:\{|\[\s*(?:[{"]|\]\s*$)|null\s*$)/;

/** A string of JSON, as comes of serialising twice: `"{\"text\":…`. */
const QUOTED_JSON_START = /^\s*"(?:\\+")*\{(?:\s|\\+[nrt])*\\+"/;

/** Avro and Protobuf write lengths and tags as controls. One deep in a text is only a blemish. */
// deno-lint-ignore no-control-regex
const BINARY = /^[^]{0,127}?[\0-\x08\x0e-\x1a\x1c-\x1f]/;

const NEEDS_REGISTRY = "Avro and Protobuf need Confluent's framing and --schema-registry";

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** JSON and plain text, in UTF-8. JSON in a Confluent frame is read without asking the registry. */
export const jsonCodec = {
  decodeValue(bytes: Bytes, { hasKey }: { hasKey: boolean }): unknown {
    const text = textOf(bytes);
    if (isFramed(bytes) && !JSON_START.test(text ?? "")) {
      return new Refusal("encoding", `the message is framed, and not JSON; ${NEEDS_REGISTRY}`);
    }
    if (text === undefined) return new Refusal("encoding", "the message is not valid UTF-8");
    const isJson = JSON_START.test(text) || QUOTED_JSON_START.test(text);
    if (!isJson && BINARY.test(text)) {
      return new Refusal("encoding", `the message is binary, not text; ${NEEDS_REGISTRY}`);
    }
    if (!isJson && hasKey) return text;
    try {
      const value = parseJson(text);
      return isJson && typeof value === "string" ? jsonCodec.decodeValue(value, { hasKey }) : value;
    } catch (error) {
      const hint = isJson ? "" : "; plain text needs a key that names its document";
      return new Refusal("invalid-json", `the message is not JSON (${messageOf(error)})${hint}`);
    }
  },

  decodeKey(bytes: Bytes): unknown {
    const text = textOf(bytes);
    if (!isFramed(bytes)) return text ?? new Refusal("encoding", "the key is not valid UTF-8");
    try {
      return parseJson(text ?? "");
    } catch {
      return avroString(bytes.subarray(FRAME_BYTES)) ??
        new Refusal("encoding", `the key is framed, and not a string; ${NEEDS_REGISTRY}`);
    }
  },

  encoderFor: () => Promise.resolve((event) => JSON.stringify(event)),
} satisfies Codec;

export function isFramed(bytes: Bytes): bytes is Uint8Array {
  return typeof bytes !== "string" && bytes[0] === 0 && bytes.length >= FRAME_BYTES;
}

/** Without a frame. Nothing if the bytes are not UTF-8. */
function textOf(bytes: Bytes): string | undefined {
  if (typeof bytes === "string") return bytes[0] === "\ufeff" ? bytes.slice(1) : bytes;
  try {
    return utf8.decode(isFramed(bytes) ? bytes.subarray(FRAME_BYTES) : bytes);
  } catch {
    return undefined;
  }
}

/** The commonest framed key needs no schema: twice its length, in one or two bytes, and its text. */
function avroString(bytes: Uint8Array): string | undefined {
  const [start, twice] = bytes[0] < 128 ? [1, bytes[0]] : [2, bytes[0] - 128 + 128 * bytes[1]];
  return twice > 0 && twice === 2 * (bytes.length - start)
    ? textOf(bytes.subarray(start))
    : undefined;
}
