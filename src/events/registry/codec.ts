// Avro, Protobuf and JSON Schema in Confluent's framing. Confluent's client for Node is 153 MB, and
// KafkaJS's reads only a file's first message.

import { LRUCache } from "../../deps/lru_cache.ts";
import { messageOf } from "../../errors.ts";
import { type Codec, type Encoder, Refusal } from "../codec.ts";
import { type Frame, frameOf, ID_FRAME_BYTES, isLikelyId } from "../frame.ts";
import { parseJson } from "../json.ts";
import { decodeEvent } from "../serialise.ts";
import { integerKey, jsonCodec } from "../json_codec.ts";
import { MAX_NESTING } from "../limits.ts";
import type { OutputFormat, SchemaRegistryOptions } from "../registry_options.ts";
import { EVENT_SCHEMA, writeEvent } from "./avro_events.ts";
import { avroReader } from "./avro_reader.ts";
import { RegistryClient } from "./client.ts";
import { NotRegistered, RegistryHttp } from "./http.ts";
import { protobufReader } from "./protobuf_reader.ts";
import { type PayloadReader, type Source, TooDeep } from "./values.ts";

const MAX_SCHEMAS = 1000;
/** An unknown id is remembered this long, so that a flood of bad records is not one of requests. */
const UNKNOWN_TTL_MS = 5000;

const utf8 = new TextDecoder("utf-8", { fatal: true });

const FORMATS = new Map<string, { name: string; reader(sources: Source[]): PayloadReader }>([
  ["AVRO", { name: "Avro", reader: avroReader }],
  ["PROTOBUF", { name: "Protobuf", reader: protobufReader }],
  ["JSON", { name: "JSON", reader: () => (payload) => parseJson(utf8.decode(payload)) }],
]);

type Part = "message" | "key";

/** What is known of one id. A schema never changes under its id. */
interface Decoder {
  decode(payload: Uint8Array, part: Part): unknown;
  ttl?: number;
}

export function registryCodec(
  options: SchemaRegistryOptions,
  { outputFormat = "json" }: { outputFormat?: OutputFormat } = {},
): Codec {
  const client = new RegistryClient(new RegistryHttp(options));
  // By subject and id. The cache's own `fetch` would make a promise for every record.
  const decoders = new LRUCache<string, Decoder | Promise<Decoder>>({ max: MAX_SCHEMAS });

  function decode({ id, payload }: Frame, part: Part, topic?: string): unknown {
    const subject = topic && `${topic}-${part === "key" ? "key" : "value"}`;
    const key = `${subject} ${id}`;
    let decoder = decoders.get(key);
    if (!decoder) {
      decoders.set(key, decoder = fetchDecoder(client, id, subject));
      decoder.then(
        (found) => decoders.set(key, found, { ttl: found.ttl }),
        () => decoders.delete(key),
      );
    }
    return decoder instanceof Promise
      ? decoder.then((found) => found.decode(payload, part))
      : decoder.decode(payload, part);
  }

  return {
    decodeValue(bytes, record) {
      const frame = frameOf(bytes);
      return frame ? decode(frame, "message", record.topic) : jsonCodec.decodeValue(bytes, record);
    },
    decodeKey(bytes, { topic } = {}) {
      const frame = frameOf(bytes), integer = integerKey(bytes);
      if (!frame) return jsonCodec.decodeKey(bytes);
      if (integer === undefined) return decode(frame, "key", topic);
      // A 64-bit integer starts as a frame does. It is one only if it fits the schema that it names.
      const orInteger = (key: unknown) => key instanceof Refusal ? integer : key;
      const key = isLikelyId(frame.id) ? decode(frame, "key", topic) : integer;
      return key instanceof Promise ? key.then(orInteger) : orInteger(key);
    },
    async encoderFor(topic: string): Promise<Encoder> {
      if (outputFormat === "json") return await jsonCodec.encoderFor();
      const frame = new Uint8Array(ID_FRAME_BYTES);
      const id = await client.register(`${topic}-value`, JSON.stringify(EVENT_SCHEMA));
      new DataView(frame.buffer).setUint32(1, id);
      return (json) => writeEvent(frame, decodeEvent(json));
    },
  };
}

async function fetchDecoder(
  client: RegistryClient,
  id: Frame["id"],
  subject?: string,
): Promise<Decoder> {
  const refusing = (reason: string): Decoder => ({
    decode: (_, part) => new Refusal("encoding", `the ${part} has schema ${id}, ${reason}`),
  });
  let schema;
  try {
    schema = await client.schema(id, subject);
  } catch (error) {
    if (!(error instanceof NotRegistered)) throw error;
    return { ...refusing(`and ${error.message}`), ttl: UNKNOWN_TTL_MS };
  }
  const format = FORMATS.get(schema.type);
  if (!format) return refusing(`whose type ${schema.type} is not Avro, Protobuf or JSON Schema`);
  let read: PayloadReader;
  try {
    read = format.reader(schema.sources);
  } catch (error) {
    return refusing(`which cannot be read as ${format.name}: ${messageOf(error)}`);
  }
  return {
    decode(payload, part) {
      try {
        return read(payload);
      } catch (error) {
        return error instanceof TooDeep
          ? new Refusal("too-deep", `the ${part} is nested more than ${MAX_NESTING} levels deep`)
          : new Refusal(
            "encoding",
            `the ${part} is not ${format.name} of schema ${id}: ${messageOf(error)}`,
          );
      }
    },
  };
}
