import type { Buffer } from "node:buffer";

/** Reads the primitive types of Kafka's protocol, one after another. Throws past the end. */
export class WireReader {
  readonly #bytes: Buffer;
  #at = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  /** Gives the position from before the step. */
  skip(count: number): number {
    if (this.#at + count > this.#bytes.length) throw new RangeError("the data is cut short");
    return (this.#at += count) - count;
  }

  int16(): number {
    return this.#bytes.readInt16BE(this.skip(2));
  }

  int32(): number {
    return this.#bytes.readInt32BE(this.skip(4));
  }

  /** An offset or a time, which fits a number. */
  int64(): number {
    return Number(this.#bytes.readBigInt64BE(this.skip(8)));
  }

  /** An identifier, which may not. */
  id64(): string {
    return `${this.#bytes.readBigInt64BE(this.skip(8))}`;
  }

  unsignedVarint(): number {
    for (let value = 0, weight = 1;; weight *= 128) {
      const byte = this.#bytes[this.skip(1)];
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
  }

  varint(): number {
    const zigzag = this.unsignedVarint();
    return zigzag % 2 === 0 ? zigzag / 2 : -(zigzag + 1) / 2;
  }

  /** A negative length stands for null. */
  bytes(length: number): Buffer | null {
    return length < 0 ? null : this.#bytes.subarray(this.skip(length), this.#at);
  }

  /** A negative length stands for null, which is read as empty. */
  array<T>(length: number, read: () => T): T[] {
    return Array.from({ length: Math.max(0, length) }, read);
  }

  /** All that is left, without moving on. */
  rest(): Buffer {
    return this.#bytes.subarray(this.#at);
  }
}
