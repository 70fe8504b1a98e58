/** Unknown to a text's writer, who could otherwise choose words that all fall in one place. */
const SEED = Math.random() * 2 ** 32 | 0;

/**
 * Numbers strings in order of arrival. A Map would do, but V8 calls out of compiled code to hash
 * each string that it has not seen, which every token is. Nor is any string kept on the heap.
 */
export class StringIds {
  count = 0;
  /** Open addressing: a string's hash and its id plus one, or zeros for a free place. */
  #table = new Int32Array(2 ** 12);
  /** The strings end to end, and where each starts. */
  #units = new Uint16Array(2 ** 12);
  #starts = new Int32Array(2 ** 10 + 2);

  /** A new string gets `count`. */
  idOf(text: string): number {
    const { length } = text, starts = this.#starts, end = starts[this.count];
    if (end + length > this.#units.length) this.#growUnits(end + length);
    // It is written after the others, and stays there if it is new.
    const units = this.#units, table = this.#table, mask = table.length - 2;
    let hash = SEED;
    for (let i = 0; i < length; i++) {
      hash = Math.imul(hash ^ (units[end + i] = text.charCodeAt(i)), 0x5bd1e995);
      hash ^= hash >>> 15;
    }
    for (let place = hash & mask;; place = place + 2 & mask) {
      const id = table[place + 1] - 1;
      if (id < 0) return this.#add(place, hash, end + length);
      if (table[place] !== hash || starts[id + 1] - starts[id] !== length) continue;
      let same = 0;
      while (same < length && units[starts[id] + same] === units[end + same]) same++;
      if (same === length) return id;
    }
  }

  /** Forgets all but the first `count` strings. */
  keep(count: number): void {
    this.count = count;
    this.#rebuild(this.#table.length);
  }

  #add(place: number, hash: number, end: number): number {
    this.#table[place] = hash;
    this.#table[place + 1] = ++this.count;
    this.#starts[this.count] = end;
    if (4 * this.count > this.#table.length) this.#rebuild(2 * this.#table.length);
    return this.count - 1;
  }

  #growUnits(length: number): void {
    this.#units = new Uint16Array(this.#units.buffer.transfer(4 * length));
  }

  #rebuild(size: number): void {
    const old = this.#table, table = this.#table = new Int32Array(size), mask = size - 2;
    this.#starts = new Int32Array(this.#starts.buffer.transfer(size + 8));
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0 || old[from + 1] > this.count) continue;
      let place = old[from] & mask;
      while (table[place + 1] !== 0) place = place + 2 & mask;
      table[place] = old[from];
      table[place + 1] = old[from + 1];
    }
  }
}
