// Avro's binary encoding to JSON's values. avsc, the usual library, believes an array's length, so
// one damaged record can take all memory and stop its partition for good.

import { BinaryReader } from "../../deps/protobuf.ts";
import { uuid } from "../frame.ts";
import { MAX_NESTING } from "../limits.ts";
import type { AvroDefinition, AvroSchema } from "./avro_schema.ts";
import {
  decimal,
  instant,
  type PayloadReader,
  realNumber,
  type Source,
  TooDeep,
  wholeNumber,
} from "./values.ts";

/** An array's items may take no bytes, as nulls do. This many are allowed beyond one a byte. */
const SPARE_ITEMS = 10_000;
const DAY_MS = 86_400_000n;
const TIME_DIGITS = { millis: 3, micros: 6, nanos: 9 } as const;

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Avro writes its numbers as Protobuf writes `sint64`, `float` and `double`. */
class Input extends BinaryReader {
  depth = 0;
  #itemsLeft = this.len + SPARE_ITEMS;

  constructor(private readonly payload: Uint8Array) {
    super(payload);
  }

  long(): bigint {
    return BigInt(this.sint64());
  }

  take(length = Number(this.long())): Uint8Array {
    if (length < 0 || length > this.len - this.pos) throw new Error("a length passes its end");
    return this.payload.subarray(this.pos, this.pos += length);
  }

  choose<T>(choices: T[]): T {
    const index = Number(this.long());
    if (index in choices) return choices[index];
    throw new Error(`a union or an enum of ${choices.length} has the index ${index}`);
  }

  nested<T>(read: () => T): T {
    if (++this.depth > MAX_NESTING) throw new TooDeep();
    const value = read();
    this.depth--;
    return value;
  }

  /** Items come in blocks. A negative count is followed by the block's size in bytes. */
  items<T>(read: () => T): T[] {
    const items: T[] = [];
    for (let count; (count = Number(this.long())) !== 0;) {
      if (count < 0) this.long();
      if ((this.#itemsLeft -= Math.abs(count)) < 0) throw new Error("a count passes its end");
      for (let i = Math.abs(count); i > 0; i--) items.push(this.nested(read));
    }
    return items;
  }
}

type Read = (input: Input) => unknown;

const PRIMITIVES: [string, Read][] = Object.entries<Read>({
  null: () => null,
  boolean: (input) => input.take(1)[0] !== 0,
  int: (input) => wholeNumber(input.long()),
  long: (input) => wholeNumber(input.long()),
  float: (input) => realNumber(input.float()),
  double: (input) => realNumber(input.double()),
  bytes: (input) => input.take().toBase64(),
  string: (input) => utf8.decode(input.take()),
});

/** `sources` are the schemas that the last of them refers to by name. */
export function avroReader(sources: Source[]): PayloadReader {
  const schemas: AvroSchema[] = sources.map(({ text }) => JSON.parse(text));
  // Confluent's serialisers write these with no length before them.
  const own = schemas.at(-1), { type = own, logicalType, scale = 0 } = Object(own);
  if (type === "bytes") {
    return (payload) =>
      logicalType === "decimal" ? decimal(payload, Number(scale)) : payload.toBase64();
  }
  const named = new Map(PRIMITIVES);
  const read = schemas.map((schema) => compile(schema, "", named)).at(-1)!;
  return (payload) => {
    const input = new Input(payload), value = read(input);
    if (input.pos < input.len) throw new Error(`${input.len - input.pos} bytes are left over`);
    return value;
  };
}

function compile(schema: AvroSchema, namespace: string, named: Map<string, Read>): Read {
  if (typeof schema === "string") {
    // A dot at the start means the null namespace.
    const read = named.get(`${namespace}.${schema}`) ?? named.get(schema.replace(/^\./, ""));
    if (!read) throw new Error(`it does not define the type ${schema}`);
    return read;
  }
  if (Array.isArray(schema)) {
    const branches = schema.map((branch) => compile(branch, namespace, named));
    return (input) => input.choose(branches)(input);
  }
  if (!["record", "error", "enum", "fixed"].includes(schema.type as string)) {
    return logical(schema) ?? structure(schema, namespace, named);
  }
  const { name = "", namespace: own = namespace } = schema;
  const fullName = name.includes(".") || !own ? name.replace(/^\./, "") : `${own}.${name}`;
  // It is named before it is compiled, since a record may hold itself.
  named.set(fullName, (input) => read(input));
  const read: Read = logical(schema) ??
    structure(schema, fullName.replace(/\.?[^.]*$/, ""), named);
  return read;
}

function structure(schema: AvroDefinition, namespace: string, named: Map<string, Read>): Read {
  const inner = (schema: AvroSchema) => compile(schema, namespace, named);
  switch (schema.type) {
    case "record":
    case "error": {
      const fields = schema.fields!.map(({ name, type }) => [name, inner(type)] as const);
      return (input) =>
        input.nested(() => Object.fromEntries(fields.map(([name, read]) => [name, read(input)])));
    }
    case "array": {
      const read = inner(schema.items!);
      return (input) => input.items(() => read(input));
    }
    case "map": {
      const read = inner(schema.values!);
      return (input) =>
        Object.fromEntries(input.items(() => [utf8.decode(input.take()), read(input)]));
    }
    case "enum":
      return (input) => input.choose(schema.symbols!);
    case "fixed":
      return (input) => input.take(schema.size).toBase64();
    default:
      return inner(schema.type);
  }
}

/** Undefined for a logical type that is unknown or misplaced, which Avro says to ignore. */
function logical({ type, logicalType = "", size, scale = 0 }: AvroDefinition): Read | undefined {
  const time = /^(local-)?timestamp-(millis|micros|nanos)$/.exec(logicalType);
  if (time && type === "long") {
    const digits = TIME_DIGITS[time[2] as keyof typeof TIME_DIGITS];
    return (input) => {
      const value = instant(input.long(), digits);
      return time[1] && typeof value === "string" ? value.replace("Z", "") : value;
    };
  }
  if (logicalType === "date" && type === "int") {
    return (input) => {
      const days = input.long(), midnight = instant(days * DAY_MS, 3);
      return typeof midnight === "string" ? midnight.split("T")[0] : wholeNumber(days);
    };
  }
  if (logicalType === "decimal" && (type === "bytes" || type === "fixed")) {
    return (input) => decimal(input.take(type === "fixed" ? size : undefined), Number(scale));
  }
  if (logicalType === "uuid" && type === "fixed" && size === 16) {
    return (input) => uuid(input.take(16));
  }
}
