// Avro, Protobuf and JSON Schema in Confluent's framing: a zero, a schema's id in four bytes, and
// the payload. Confluent's client for Node is 153 MB, and KafkaJS's reads only a file's first message.

import { messageOf } from "../../errors.ts";
import { type Bytes, type Codec, type Encoder, Refusal } from "../codec.ts";
import { parseJson } from "../json.ts";
import { isFramed, jsonCodec } from "../json_codec.ts";
import { MAX_NESTING } from "../limits.ts";
import type { OutputFormat, SchemaRegistryOptions } from "../registry_options.ts";
import { EVENT_SCHEMA, writeEvent } from "./avro_events.ts";
import { avroReader } from "./avro_reader.ts";
import { NotRegistered, RegistryClient } from "./client.ts";
import { protobufReader } from "./protobuf_reader.ts";
import { type PayloadReader, TooDeep } from "./values.ts";

const FRAME_BYTES = 5;
const MOST_SCHEMAS = 1000;
/** An unknown id is remembered this long, so that a flood of bad records is not one of requests. */
const UNKNOWN_MS = 5000;

const utf8 = new TextDecoder("utf-8", { fatal: true });

const FORMATS = new Map<string, { name: string; reader(sources: string[]): PayloadReader }>([
  ["AVRO", { name: "Avro", reader: avroReader }],
  ["PROTOBUF", { name: "Protobuf", reader: protobufReader }],
  ["JSON", { name: "JSON", reader: () => (payload) => parseJson(utf8.decode(payload)) }],
]);

type Part = "message" | "key";

/** What is known of one id. A schema never changes under its id. */
interface Decoder {
  decode(payload: Uint8Array, part: Part): unknown;
  expires?: number;
}

export function registryCodec(
  options: SchemaRegistryOptions,
  { outputFormat = "json" }: { outputFormat?: OutputFormat } = {},
): Codec {
  const client = new RegistryClient(options);
  const decoders = new Map<number, Decoder | Promise<Decoder>>();

  function lookUp(id: number): Promise<Decoder> {
    const decoder = fetchDecoder(client, id);
    decoders.set(id, decoder);
    decoder.then((found) => {
      decoders.set(id, found);
      if (decoders.size > MOST_SCHEMAS) decoders.delete(decoders.keys().next().value!);
    }, () => decoders.delete(id));
    return decoder;
  }

  function decode(bytes: Uint8Array, part: Part): unknown {
    const id = new DataView(bytes.buffer, bytes.byteOffset).getUint32(1);
    const payload = bytes.subarray(FRAME_BYTES);
    let decoder = decoders.get(id) ?? lookUp(id);
    if ("expires" in decoder && decoder.expires! < Date.now()) decoder = lookUp(id);
    return decoder instanceof Promise
      ? decoder.then((found) => found.decode(payload, part))
      : decoder.decode(payload, part);
  }

  return {
    decodeValue: (bytes: Bytes, record) =>
      isFramed(bytes) ? decode(bytes, "message") : jsonCodec.decodeValue(bytes, record),
    decodeKey: (bytes: Bytes) =>
      isFramed(bytes) ? decode(bytes, "key") : jsonCodec.decodeKey(bytes),
    async encoderFor(topic: string): Promise<Encoder> {
      if (outputFormat === "json") return await jsonCodec.encoderFor();
      const frame = new Uint8Array(FRAME_BYTES);
      const id = await client.register(`${topic}-value`, JSON.stringify(EVENT_SCHEMA));
      new DataView(frame.buffer).setUint32(1, id);
      return (event) => writeEvent(frame, event);
    },
  };
}

async function fetchDecoder(client: RegistryClient, id: number): Promise<Decoder> {
  const refusing = (reason: string): Decoder => ({
    decode: (_, part) => new Refusal("encoding", `the ${part} has schema ${id}, ${reason}`),
  });
  let schema;
  try {
    schema = await client.schema(id);
  } catch (error) {
    if (!(error instanceof NotRegistered)) throw error;
    return { ...refusing(`and ${error.message}`), expires: Date.now() + UNKNOWN_MS };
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
