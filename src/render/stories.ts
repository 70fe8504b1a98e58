import { MIN_SHARED_FINGERPRINTS as MIN_SHARED } from "../entities/fields/fingerprints.ts";

/**
 * A fingerprint remembers this many of its latest articles. One that thousands have, as from a
 * site's footer, then costs no more than a rare one, and a copy is found by any of its others.
 */
const MAX_HOLDERS = 8;
/** A `Map` has room for 2²⁴ entries, deleted ones included, and a million articles need more. */
const SHARDS = 16;

/** An article's place among the stories. */
export interface Copy<T> {
  item: T;
  /** Hashes of its fingerprints, ascending. Numbers take a third of the memory of strings. */
  readonly prints: readonly number[];
  /** All copies of its story, itself included, as one object that they share. Absent when alone. */
  story?: Set<Copy<T>>;
}

/** Folds articles into stories: those that are copies of each other, directly or through a third. */
export class Stories<T> {
  /** By fingerprint. Most have one holder, which needs no array. */
  readonly #holders = Array.from({ length: SHARDS }, () => new Map<number, Copy<T> | Copy<T>[]>());
  /** Stories that have lost a copy, which may have been all that held them together. */
  readonly #unsettled = new Set<Set<Copy<T>>>();

  add(item: T, fingerprints: readonly string[] = []): Copy<T> {
    const prints = [...new Set(fingerprints.map(hash))].sort((a, b) => a - b);
    const copy = { item, prints: prints.length < MIN_SHARED ? [] : prints, story: undefined };
    this.#index(copy);
    return copy;
  }

  /** The story's other copies stay together until {@linkcode settle}. */
  delete(copy: Copy<T>): void {
    this.#unindex(copy);
    const { story } = copy;
    if (!story) return;
    story.delete(copy);
    if (story.size > 0) this.#unsettled.add(story);
    else this.#unsettled.delete(story);
  }

  /** Folds afresh the stories that have lost copies, once for any number of deletions. */
  settle(): void {
    const copies = [...this.#unsettled].flatMap((story) => [...story]);
    this.#unsettled.clear();
    for (const copy of copies) {
      this.#unindex(copy);
      copy.story = undefined;
    }
    for (const copy of copies) this.#index(copy);
  }

  #index(copy: Copy<T>): void {
    for (const print of copy.prints) {
      const holders = this.#holdersOf(print);
      for (const other of holders) {
        const isJoined = copy.story !== undefined && copy.story === other.story;
        if (!isJoined && shared(copy.prints, other.prints) >= MIN_SHARED) this.#join(copy, other);
      }
      this.#setHolders(print, holders.slice(1 - MAX_HOLDERS).concat(copy));
    }
  }

  #unindex(copy: Copy<T>): void {
    for (const print of copy.prints) {
      this.#setHolders(print, this.#holdersOf(print).filter((other) => other !== copy));
    }
  }

  #join(...pair: [Copy<T>, Copy<T>]): void {
    const [small, large] = pair.map((copy) => copy.story ??= new Set([copy]))
      .sort((a, b) => a.size - b.size);
    for (const copy of small) copy.story = large.add(copy);
    if (this.#unsettled.delete(small)) this.#unsettled.add(large);
  }

  #holdersOf(print: number): Copy<T>[] {
    const holders = this.#holders[print & (SHARDS - 1)].get(print) ?? [];
    return Array.isArray(holders) ? holders : [holders];
  }

  #setHolders(print: number, holders: Copy<T>[]): void {
    const shard = this.#holders[print & (SHARDS - 1)];
    if (holders.length === 0) shard.delete(print);
    else shard.set(print, holders.length === 1 ? holders[0] : holders);
  }
}

/** Groups some articles by story. Stories, and the copies in each, keep the order of `items`. */
export function byStory<T>(items: Iterable<T>, copyOf: (item: T) => Copy<unknown>): T[][] {
  const stories: T[][] = [];
  const begun = new Map<unknown, T[]>();
  for (const item of items) {
    const { story } = copyOf(item);
    if (story && begun.get(story)?.push(item)) continue;
    stories.push([item]);
    if (story) begun.set(story, stories.at(-1)!);
  }
  return stories;
}

/** How many numbers two ascending lists share. */
function shared(a: readonly number[], b: readonly number[]): number {
  let count = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    if (a[i] === b[j]) count++;
    if (a[i] <= b[j]) i++;
    else j++;
  }
  return count;
}

/** FNV-1a. A collision does no harm, since a false copy needs six. */
function hash(text: string): number {
  let value = 0x811c9dc5 | 0;
  for (let i = 0; i < text.length; i++) value = Math.imul(value ^ text.charCodeAt(i), 0x01000193);
  return value;
}
