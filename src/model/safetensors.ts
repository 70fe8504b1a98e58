import { z } from "../deps/zod.ts";
import { type NdArray, sizeOf } from "../network/ndarray.ts";

export type StoredArray = NdArray<Float32Array | Float16Array | Uint8Array>;

export interface TensorFile {
  arrays: Map<string, StoredArray>;
  metadata: Record<string, string>;
}

const LENGTH_BYTES = 8;

const DTYPES = { F32: Float32Array, F16: Float16Array, U8: Uint8Array };
type Dtype = keyof typeof DTYPES;

const entrySchema = z.object({
  dtype: z.string(),
  shape: z.array(z.int().nonnegative()),
  data_offsets: z.tuple([z.int().nonnegative(), z.int().nonnegative()]),
});

export function encodeSafetensors({ arrays, metadata }: TensorFile): Uint8Array<ArrayBuffer> {
  // Floats go first, so that each is aligned and a reader needs no copy.
  const ordered = [...arrays].sort(([, a], [, b]) =>
    b.data.BYTES_PER_ELEMENT - a.data.BYTES_PER_ELEMENT
  );
  const header: Record<string, unknown> = { __metadata__: metadata };
  let size = 0;
  for (const [name, { shape, data }] of ordered) {
    const dtype = Object.keys(DTYPES).find((dtype) => data instanceof DTYPES[dtype as Dtype]);
    header[name] = { dtype, shape, data_offsets: [size, size += data.byteLength] };
  }
  const json = new TextEncoder().encode(JSON.stringify(header));
  let at = LENGTH_BYTES + Math.ceil(json.length / 8) * 8;
  const bytes = new Uint8Array(at + size).fill(0x20, LENGTH_BYTES, at);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(at - LENGTH_BYTES), true);
  bytes.set(json, LENGTH_BYTES);
  for (const [, { data }] of ordered) {
    bytes.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), at);
    at += data.byteLength;
  }
  return bytes;
}

/** The arrays are views of `bytes` wherever alignment allows. Those of other types are left out. */
export function decodeSafetensors(bytes: Uint8Array): TensorFile {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const dataStart = bytes.length < LENGTH_BYTES
    ? Infinity
    : LENGTH_BYTES + Number(view.getBigUint64(0, true));
  if (dataStart > bytes.length) throw new Error("it is cut short, or is not a safetensors file");

  const { __metadata__: metadata = {}, ...entries } = z.record(z.string(), z.unknown()).parse(
    JSON.parse(new TextDecoder().decode(bytes.slice(LENGTH_BYTES, dataStart))),
  );
  const arrays = new Map<string, StoredArray>();
  for (const [name, entry] of Object.entries(entries)) {
    const parsed = entrySchema.safeParse(entry);
    if (!parsed.success) throw new Error(`tensor "${name}" has no type, shape or place`);
    const { dtype, shape, data_offsets: [from, to] } = parsed.data;
    if (!Object.hasOwn(DTYPES, dtype)) continue;
    const Type = DTYPES[dtype as Dtype], raw = bytes.subarray(dataStart + from, dataStart + to);
    if (raw.length !== sizeOf(shape) * Type.BYTES_PER_ELEMENT) {
      throw new Error(`tensor "${name}" does not have the size that its shape implies`);
    }
    const { buffer, byteOffset } = raw.byteOffset % Type.BYTES_PER_ELEMENT === 0
      ? raw
      : raw.slice();
    arrays.set(name, { shape, data: new Type(buffer as ArrayBuffer, byteOffset, sizeOf(shape)) });
  }
  return { arrays, metadata: z.record(z.string(), z.string()).parse(metadata) };
}
