import { LRUCache } from "../deps/lru_cache.ts";
import { BTree } from "../deps/sorted_btree.ts";
import type { DocumentEvent, RetractionEvent } from "../events/events.ts";
import { Stories } from "../render/stories.ts";
import { type Article, revised } from "./article.ts";
import { Entries } from "./entries.ts";
import { forEachNaming } from "./namings.ts";
import { pieceOf, versionOf } from "./piece.ts";

export interface StoreLimits {
  maxArticles: number;
  maxBytes: number;
}

export const DEFAULT_LIMITS: StoreLimits = { maxArticles: 100_000, maxBytes: 512 * 2 ** 20 };

/** Retractions are remembered in up to this share of `maxBytes`, on top of it. */
const RETRACTIONS_SHARE = 1 / 32;

/** The latest version of the latest articles, within limits. The oldest are dropped first. */
export class ArticleStore {
  readonly entries = new Entries();
  /** Of `docId`s. */
  readonly stories = new Stories<string>();
  /** Counts changes. */
  revision = 0;
  dropped = 0;
  #bytes = 0;
  readonly #byId = new Map<string, Article>();
  /** Partitions are read side by side, and files come in any order, so arrival tells no age. */
  readonly #byTime = new BTree<Article, undefined>(undefined, byTime);
  /** The `time` of each recent retraction, by `docId`. */
  readonly #retractions: LRUCache<string, number>;

  constructor(private readonly limits: StoreLimits = DEFAULT_LIMITS) {
    this.#retractions = new LRUCache({
      maxSize: Math.ceil(RETRACTIONS_SHARE * limits.maxBytes) || 1,
      sizeCalculation: (_, docId) => 128 + 2 * docId.length,
    });
  }

  get size(): number {
    return this.#byId.size;
  }

  /** Roughly the memory that it takes. */
  get bytes(): number {
    return this.#bytes + this.entries.bytes;
  }

  get(docId: string): Article | undefined {
    return this.#byId.get(docId);
  }

  /** Oldest first. */
  articles(): Article[] {
    return this.#byTime.keysArray();
  }

  /** The articles of `article`'s story, itself included, oldest first. */
  copiesOf(article: Article): Article[] {
    return Array.from(article.copy.story ?? [article.copy], ({ item }) => this.get(item)!)
      .sort(byTime);
  }

  add(event: DocumentEvent | RetractionEvent, now: number = Date.now()): void {
    const { docId } = event;
    const previous = this.get(docId);
    // Versions and tombstones on different partitions come in any order. NaN is never earlier.
    const written = Date.parse(event.time ?? "");
    if (written < (this.#retractions.get(docId) ?? NaN)) return;
    const isOvertaken = written < (previous?.pieces[0].written ?? NaN);
    if (event.kind === "retraction") {
      if (isOvertaken) return;
      if (written) this.#retractions.set(docId, written);
      if (previous) this.#remove(previous);
      return;
    }
    if (isOvertaken && event.part === 0 && previous?.pieces[0].part === 0) return;
    if (previous?.pieces.some(({ version }) => version === versionOf(event))) return;

    const piece = pieceOf(event, this.entries);
    const article = revised(previous, event, {
      piece,
      revision: ++this.revision,
      now,
      fold: () => this.stories.add(docId, event.fingerprints),
    });
    if (previous) this.#remove(previous, article);
    this.#byId.set(docId, article);
    this.#byTime.set(article, undefined);
    this.#bytes += article.bytes;
    while (this.size > this.limits.maxArticles || this.bytes > this.limits.maxBytes) {
      this.#remove(this.#byTime.minKey()!);
      this.dropped++;
    }
  }

  #remove(article: Article, successor?: Article): void {
    this.#byId.delete(article.docId);
    this.#byTime.delete(article);
    this.#bytes -= article.bytes;
    if (article.copy !== successor?.copy) this.stories.delete(article.copy);
    for (const { namings } of new Set(article.pieces).difference(new Set(successor?.pieces))) {
      forEachNaming(namings, (slot) => this.entries.release(slot));
    }
  }
}

function byTime(a: Article, b: Article): number {
  return a.time - b.time || a.revision - b.revision;
}
