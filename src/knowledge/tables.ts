// Containers outside the JavaScript heap, which the millions of entries in a dump would overflow.

/** A list of numbers. */
export class NumberList {
  length = 0;
  values = new Float64Array(1024);

  push(...numbers: number[]): void {
    this.values = grown(this.values, this.length + numbers.length, Float64Array);
    for (const number of numbers) this.values[this.length++] = number;
  }
}

/** Strings, stored as UTF-8 one after another. */
export class TextList {
  #bytes = new Uint8Array(1024);
  readonly #ends = new NumberList();
  readonly #encoder = new TextEncoder();
  readonly #decoder = new TextDecoder();

  get length(): number {
    return this.#ends.length;
  }

  /** Gives the string's index. */
  add(text: string): number {
    const start = this.#ends.values[this.#ends.length - 1] ?? 0;
    this.#bytes = grown(this.#bytes, start + 3 * text.length, Uint8Array);
    this.#ends.push(start + this.#encoder.encodeInto(text, this.#bytes.subarray(start)).written);
    return this.#ends.length - 1;
  }

  bytes(index: number): Uint8Array {
    return this.#bytes.subarray(this.#ends.values[index - 1] ?? 0, this.#ends.values[index]);
  }

  text(index: number): string {
    return this.#decoder.decode(this.bytes(index));
  }
}

/** A map from hashes, which are never 0 in practice, to numbers. */
export class HashTable {
  #slots = new Float64Array(2048);
  #size = 0;

  get(hash: number): number | undefined {
    const slot = this.#slotOf(hash);
    return this.#slots[slot] === 0 ? undefined : this.#slots[slot + 1];
  }

  /** The first value for a hash stays. */
  add(hash: number, value: number): void {
    const slot = this.#slotOf(hash);
    if (this.#slots[slot] !== 0) return;
    this.#slots[slot] = hash;
    this.#slots[slot + 1] = value;
    if (++this.#size * 3 < this.#slots.length) return;
    const old = this.#slots;
    [this.#slots, this.#size] = [new Float64Array(2 * old.length), 0];
    for (let i = 0; i < old.length; i += 2) if (old[i] !== 0) this.add(old[i], old[i + 1]);
  }

  #slotOf(hash: number): number {
    const mask = this.#slots.length - 1;
    let slot = 2 * (hash ^ (hash / 2 ** 20)) & mask;
    while (this.#slots[slot] !== 0 && this.#slots[slot] !== hash) slot = (slot + 2) & mask;
    return slot;
  }
}

function grown<T extends Float64Array | Uint8Array>(
  array: T,
  length: number,
  View: new (length: number) => T,
): T {
  if (length <= array.length) return array;
  const larger = new View(Math.ceil(length * 1.5));
  larger.set(array);
  return larger;
}
