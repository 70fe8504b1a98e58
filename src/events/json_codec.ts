import { messageOf } from "../errors.ts";
import { type Bytes, type Codec, Refusal } from "./codec.ts";
import { frameOf, isLikelyId } from "./frame.ts";
import { parseJson } from "./json.ts";

/** News may well start with `[` or `"`, so only these starts make a keyed record JSON. */
const JSON_START = /^\s*(?:\{|\[\s*(?:[{"]|\]\s*$)|null\s*$)/;

/** A string of JSON, as comes of serialising twice: `"{\"text\":…`. */
const QUOTED_JSON_START = /^\s*"(?:\\+")*\{(?:\s|\\+[nrt])*\\+"/;

/** Avro and Protobuf write lengths and tags as controls. One deep in a text is only a blemish. */
// deno-lint-ignore no-control-regex
const BINARY = /^[^]{0,127}?[\0-\x08\x0e-\x1a\x1c-\x1f]/;

/** What no key in text has, and nearly every integer's bytes do. */
// deno-lint-ignore no-control-regex
const CONTROL = /[\0-\x1f\x7f]/;

/** A key's fields as Kafka Connect's StringConverter prints them: `Struct{id=7,desk=world}`. */
const STRUCT = /^Struct\{(\w+=[^]*)\}$/;

const NEEDS_REGISTRY = "Avro and Protobuf need Confluent's framing and --schema-registry";

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** JSON and plain text, in UTF-8. JSON in a Confluent frame is read without asking the registry. */
export const jsonCodec = {
  decodeValue(bytes: Bytes, { hasKey }: { hasKey: boolean }): unknown {
    const frame = frameOf(bytes), text = textOf(frame?.payload ?? bytes);
    if (frame && !JSON_START.test(text ?? "")) {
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
    const frame = frameOf(bytes), text = textOf(frame?.payload ?? bytes);
    if (!frame) {
      const integer = text === undefined || CONTROL.test(text) ? integerKey(bytes) : undefined;
      if (integer !== undefined) return integer;
      return text === undefined
        ? new Refusal("encoding", "the key is not valid UTF-8")
        : textKey(text);
    }
    const key = isLikelyId(frame.id) ? jsonIn(text) ?? avroString(frame.payload) : undefined;
    return key ?? integerKey(bytes) ??
      new Refusal("encoding", `the key is framed, and not a string; ${NEEDS_REGISTRY}`);
  },

  encoderFor: () => Promise.resolve((json) => json),
} satisfies Codec;

/** A key of 4 or 8 bytes, as Kafka's IntegerSerializer and LongSerializer write them. */
export function integerKey(key: Bytes): number | bigint | undefined {
  if (key.length !== 4 && key.length !== 8) return undefined;
  const bytes = typeof key === "string" ? new TextEncoder().encode(key) : key;
  if (bytes.length !== key.length) return undefined;
  const value = BigInt.asIntN(8 * bytes.length, BigInt(`0x${bytes.toHex()}`));
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

/** A JSON object or string, or a struct. Any other text is itself: `007` and `1e3` are no numbers. */
function textKey(text: string): unknown {
  if (/^\s*[{"]/.test(text)) return jsonIn(text) ?? text;
  const fields = STRUCT.exec(text)?.[1].split(/,(?=\w+=)/);
  return fields ? Object.fromEntries(fields.map((field) => field.split(/=([^]*)/, 2))) : text;
}

function jsonIn(text = ""): unknown {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

/** Nothing if the bytes are not UTF-8. */
function textOf(bytes: Bytes): string | undefined {
  if (typeof bytes === "string") return bytes[0] === "\ufeff" ? bytes.slice(1) : bytes;
  try {
    return utf8.decode(bytes);
  } catch {
    return undefined;
  }
}

/** The commonest framed key needs no schema: twice its length, in one or two bytes, and its text. */
function avroString(bytes: Uint8Array): string | undefined {
  const [start, twice] = bytes[0] < 128 ? [1, bytes[0]] : [2, bytes[0] - 128 + 128 * bytes[1]];
  const fits = twice > 0 && twice === 2 * (bytes.length - start);
  const text = fits ? textOf(bytes.subarray(start)) : undefined;
  return text && !CONTROL.test(text) ? text : undefined;
}
