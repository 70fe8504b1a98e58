import { Buffer } from "node:buffer";

const SHORT_ASCII = /^[ -~]{0,63}$/;

/** Avro's binary encoding of single values, into a buffer that grows. */
export class AvroOutput {
  #buffer = Buffer.allocUnsafe(16_384);
  #length = 0;

  get bytes(): Uint8Array {
    return new Uint8Array(this.#buffer.subarray(0, this.#length));
  }

  raw(bytes: Uint8Array): void {
    this.#room(bytes.length).set(bytes, this.#length);
    this.#length += bytes.length;
  }

  /** Zigzag, seven bits a byte. Twice the value may pass 2^53, so the first byte is made apart. */
  long(value: number): void {
    const buffer = this.#room(10), size = value < 0 ? -value - 1 : value;
    let bits = 2 * (size % 64) + Number(value < 0);
    for (let rest = Math.floor(size / 64); rest > 0; rest = Math.floor(rest / 128)) {
      buffer[this.#length++] = bits + 128;
      bits = rest % 128;
    }
    buffer[this.#length++] = bits;
  }

  boolean(value: boolean): void {
    this.#room(1)[this.#length++] = Number(value);
  }

  double(value: number): void {
    this.#length = this.#room(8).writeDoubleLE(value, this.#length);
  }

  string(value: string): void {
    // Most strings are a word or two, for which the native calls cost more than the copy.
    if (SHORT_ASCII.test(value)) {
      this.long(value.length);
      const buffer = this.#room(value.length);
      for (let i = 0; i < value.length; i++) buffer[this.#length++] = value.charCodeAt(i);
      return;
    }
    const size = Buffer.byteLength(value);
    this.long(size);
    this.#length += this.#room(size).write(value, this.#length);
  }

  #room(size: number): Buffer {
    const needed = this.#length + size;
    if (needed > this.#buffer.length) this.#buffer = Buffer.concat([this.#buffer], 2 * needed);
    return this.#buffer;
  }
}
