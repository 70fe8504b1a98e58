// Protobuf to JSON's values. Protobuf's own JSON mapping does not serve: it leaves out a `seq` of 0,
// and makes a string of every 64-bit number.

import { BinaryReader } from "../../deps/protobuf.ts";
import { type Field, protobuf, type Type } from "../../deps/protobufjs.ts";
import { MAX_NESTING } from "../limits.ts";
import { type MessageTree, protobufMessages } from "./protobuf_schema.ts";
import {
  decimal,
  instant,
  type PayloadReader,
  realNumber,
  type Source,
  TooDeep,
  wholeNumber,
} from "./values.ts";

type Fields = Record<string, unknown>;

/** Well-known messages that stand for one value, given their fields. */
const UNWRAPPED: Record<string, (fields: Fields) => unknown> = {
  ".google.protobuf.Timestamp": ({ seconds, nanos }) =>
    instant(BigInt(seconds as number) * 10n ** 9n + BigInt(nanos as number), 9),
  ".google.protobuf.Struct": ({ fields }) => fields,
  ".google.protobuf.ListValue": ({ values }) => values,
  ".google.protobuf.Value": (kinds) => Object.values(kinds)[0] ?? null,
  ".google.type.Decimal": ({ value }) => value,
  ".confluent.type.Decimal": ({ value, scale }) =>
    decimal(Uint8Array.fromBase64(value as string), scale as number),
  ...Object.fromEntries(
    ["Double", "Float", "Int64", "UInt64", "Int32", "UInt32", "Bool", "String", "Bytes"]
      .map((kind) => [`.google.protobuf.${kind}Value`, ({ value }: Fields) => value]),
  ),
};

export function protobufReader(sources: Source[]): PayloadReader {
  const messages = protobufMessages(sources);
  return (payload) => {
    const input = new BinaryReader(payload), type = typeNamedBy(input, messages);
    return messageValue(type, type.decode(payload.subarray(input.pos)), 1);
  };
}

/** A payload starts with the path of indexes to its message in the file. An empty one means [0]. */
function typeNamedBy(input: BinaryReader, messages: MessageTree[]): Type {
  const length = input.sint32();
  let message: MessageTree | undefined = length === 0 ? messages[0] : { nested: messages };
  for (let i = 0; i < length && message; i++) message = message.nested[input.sint32()];
  if (!message?.type) throw new Error("its indexes name no message of the schema");
  return message.type;
}

function messageValue(type: Type, message: object, depth: number): unknown {
  if (depth > MAX_NESTING) throw new TooDeep();
  // The wire does not carry a zero or an empty string, unless the field can tell it from absence.
  const present = type.fieldsArray.filter((field) =>
    Object.hasOwn(message, field.name) || field.repeated || field.map ||
    !(field.hasPresence || field.resolvedType instanceof protobuf.Type) ||
    field.options?.default !== undefined
  );
  const fields = Object.fromEntries(
    present.map((field) => [field.name, fieldValue(field, (message as Fields)[field.name], depth)]),
  );
  const unwrap = UNWRAPPED[type.fullName];
  return unwrap ? unwrap(fields) : fields;
}

function fieldValue(field: Field, value: unknown, depth: number): unknown {
  const single = (item: unknown) => singleValue(field, item, depth);
  if (field instanceof protobuf.MapField) {
    const { keyType } = field, { longFromKey } = protobuf.util;
    const keyOf = (key: string) =>
      keyType.endsWith("64") ? String(longFromKey(key, /^(uint|fixed)/.test(keyType))) : key;
    return Object.fromEntries(
      Object.entries(value as Fields).map(([key, item]) => [keyOf(key), single(item)]),
    );
  }
  if (!field.repeated) return single(value);
  const items = (value as unknown[]).map(single);
  // Confluent's registry spells a map out, as the list of entries that it is on the wire.
  return field.resolvedType?.options?.map_entry
    ? Object.fromEntries((items as Fields[]).map(({ key, value }) => [key, value ?? null]))
    : items;
}

function singleValue({ resolvedType, type }: Field, value: unknown, depth: number): unknown {
  if (resolvedType instanceof protobuf.Type) {
    return value === null ? null : messageValue(resolvedType, value as object, depth + 1);
  }
  if (resolvedType?.fullName === ".google.protobuf.NullValue") return null;
  if (resolvedType) return resolvedType.valuesById[value as number] ?? value;
  if (type === "bytes") return new Uint8Array(value as Uint8Array).toBase64();
  if (type.endsWith("64")) return wholeNumber(BigInt(String(value)));
  return typeof value === "number" ? realNumber(value) : value;
}
