// The few messages of onnx.proto that a graph needs. The numbers are that file's field numbers.

import { BinaryWriter, WireType } from "../../deps/protobuf.ts";
import type { NdArray } from "../../network/ndarray.ts";

const IR_VERSION = 8;
const OPERATOR_SETS = { "": 17, "com.microsoft": 1 };

export const ElementType = { float: 1, int8: 3, int: 6, int64: 7, half: 10 } as const;

export type Constant = NdArray<Float32Array | Float16Array | Int8Array | BigInt64Array>;
export type Attribute = number | number[] | string | { float: number };

export interface OnnxNode {
  /** With a domain in front, if it has one: `com.microsoft.DynamicQuantizeLSTM`. */
  operator: string;
  inputs: string[];
  output: string;
  attributes: Record<string, Attribute>;
}

export interface Port {
  name: string;
  type: number;
  /** Every length is left open. */
  rank: number;
}

export interface OnnxGraph {
  name: string;
  nodes: OnnxNode[];
  constants: Map<string, Constant>;
  inputs: Port[];
  outputs: Port[];
}

class Message {
  readonly writer = new BinaryWriter();

  int(field: number, value: number): this {
    this.writer.tag(field, WireType.Varint).int64(value);
    return this;
  }

  float(field: number, value: number): this {
    this.writer.tag(field, WireType.Bit32).float(value);
    return this;
  }

  /** Text, bytes or a nested message. Several values repeat the field. */
  put(field: number, ...values: (string | Uint8Array | Message)[]): this {
    for (const value of values) {
      const writer = this.writer.tag(field, WireType.LengthDelimited);
      if (typeof value === "string") writer.string(value);
      else writer.bytes(value instanceof Message ? value.writer.finish() : value);
    }
    return this;
  }
}

export function encodeOnnx(graph: OnnxGraph): Uint8Array {
  const body = new Message()
    .put(1, ...graph.nodes.map(encodeNode))
    .put(2, graph.name)
    .put(5, ...[...graph.constants].map(([name, value]) => encodeConstant(name, value)))
    .put(11, ...graph.inputs.map(encodePort))
    .put(12, ...graph.outputs.map(encodePort));
  const sets = Object.entries(OPERATOR_SETS).map(([domain, version]) =>
    new Message().put(1, domain).int(2, version)
  );
  return new Message().int(1, IR_VERSION).put(2, "docl").put(7, body).put(8, ...sets).writer
    .finish();
}

function encodeNode({ operator, inputs, output, attributes }: OnnxNode): Message {
  const dot = operator.lastIndexOf(".");
  return new Message()
    .put(1, ...inputs)
    .put(2, output)
    .put(4, operator.slice(dot + 1))
    .put(5, ...Object.entries(attributes).map(([name, value]) => encodeAttribute(name, value)))
    .put(7, operator.slice(0, Math.max(0, dot)));
}

function encodeAttribute(name: string, value: Attribute): Message {
  const message = new Message().put(1, name);
  if (typeof value === "number") return message.int(3, value).int(20, 2);
  if (typeof value === "string") return message.put(4, value).int(20, 3);
  if (!Array.isArray(value)) return message.float(2, value.float).int(20, 1);
  for (const item of value) message.int(8, item);
  return message.int(20, 7);
}

function encodeConstant(name: string, { shape, data }: Constant): Message {
  const message = new Message();
  for (const length of shape) message.int(1, length);
  const type = data instanceof Float32Array
    ? "float"
    : data instanceof Float16Array
    ? "half"
    : data instanceof Int8Array
    ? "int8"
    : "int64";
  const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return message.int(2, ElementType[type]).put(8, name).put(9, bytes);
}

function encodePort({ name, type, rank }: Port): Message {
  const shape = new Message().put(1, ...Array.from({ length: rank }, () => new Message()));
  const tensor = new Message().int(1, type).put(2, shape);
  return new Message().put(1, name).put(2, new Message().put(1, tensor));
}
