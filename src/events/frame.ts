// Confluent's framing: a zero and a schema's id in four bytes, or a one and its GUID in sixteen.

import type { Bytes } from "./codec.ts";

export interface Frame {
  /** The schema's id, or its GUID. */
  id: number | string;
  payload: Uint8Array;
}

export const ID_FRAME_BYTES = 5;
const GUID_FRAME_BYTES = 17;

/** Registries count up from 1 or 100,001. Any other id is likely bytes that only look framed. */
export function isLikelyId(id: Frame["id"]): boolean {
  return typeof id === "string" || (id > 0 && id <= 2 ** 24);
}

export function frameOf(bytes: Bytes): Frame | undefined {
  if (typeof bytes === "string") return undefined;
  if (bytes[0] === 0 && bytes.length >= ID_FRAME_BYTES) {
    const id = new DataView(bytes.buffer, bytes.byteOffset).getUint32(1);
    return { id, payload: bytes.subarray(ID_FRAME_BYTES) };
  }
  if (bytes[0] === 1 && bytes.length >= GUID_FRAME_BYTES) {
    const id = uuid(bytes.subarray(1, GUID_FRAME_BYTES));
    return { id, payload: bytes.subarray(GUID_FRAME_BYTES) };
  }
}

export function uuid(bytes: Uint8Array): string {
  return bytes.toHex().replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
