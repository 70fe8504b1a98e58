import type { DocumentEvent, RetractionEvent } from "../events/events.ts";
import { isHeadline } from "../render/html_text.ts";
import { RecencyMap } from "../stream/recency_map.ts";
import { type Byline, bylineOf, timeOf } from "./byline.ts";
import { forEachNaming, merged, pack, type PackedNamings, unpack } from "./namings.ts";
import { type Piece, pieceOf } from "./piece.ts";
import { Entries } from "./entries.ts";

/** The latest version of a document. It is never changed: a further event makes a new one. */
export interface Article extends Omit<Byline, "published"> {
  docId: string;
  /** The store's `revision` when the document first came, and when it last changed. */
  serial: number;
  revision: number;
  time: number;
  /** In reading order. */
  pieces: Piece[];
  /** One for each entry. */
  namings: PackedNamings;
  watched: boolean;
  /** The event says that its first paragraph is a headline. */
  headed: boolean;
  language?: string;
  untagged: boolean;
  corrected: boolean;
  incomplete: boolean;
  bytes: number;
}

export interface StoreLimits {
  maxArticles: number;
  maxBytes: number;
}

export const DEFAULT_LIMITS: StoreLimits = { maxArticles: 100_000, maxBytes: 512 * 2 ** 20 };

/** A live blog may have no last part. Past this many, it keeps its first and its latest. */
const MAX_PIECES = 200;

/** The latest articles, within limits. Those that have gone longest unchanged are dropped first. */
export class ArticleStore {
  readonly entries = new Entries();
  /** Counts changes. */
  revision = 0;
  dropped = 0;
  #bytes = 0;
  readonly #articles = new RecencyMap<Article>();

  constructor(private readonly limits: StoreLimits = DEFAULT_LIMITS) {}

  get size(): number {
    return this.#articles.size;
  }

  /** Roughly the memory that it takes. */
  get bytes(): number {
    return this.#bytes + this.entries.bytes;
  }

  get(docId: string): Article | undefined {
    return this.#articles.get(docId);
  }

  /** In order of revision. */
  articles(): Article[] {
    return [...this.#articles.values()];
  }

  add(event: DocumentEvent | RetractionEvent, now: number = Date.now()): void {
    const previous = this.#articles.get(event.docId);
    if (event.kind === "retraction") {
      if (previous) this.#remove(previous);
      return;
    }
    if (previous?.pieces.some(({ eventId }) => eventId === event.id)) return;

    const article = this.#revise(previous, event, now);
    if (previous) this.#remove(previous, article.pieces);
    this.#articles.set(article.docId, article);
    this.#bytes += article.bytes;
    while (this.size > this.limits.maxArticles || this.bytes > this.limits.maxBytes) {
      this.#remove(this.#articles.oldest!);
      this.dropped++;
    }
  }

  #revise(previous: Article | undefined, event: DocumentEvent, now: number): Article {
    const revision = ++this.revision;
    const piece = pieceOf(event, this.entries);
    // A document's opening, when it comes again, starts a new version.
    const earlier = piece.part === 0 && piece.chunk === 0 ? undefined : previous;
    const pieces = [...earlier?.pieces.filter((other) => inOrder(other, piece) !== 0) ?? [], piece]
      .sort(inOrder);
    const isCut = pieces.length > MAX_PIECES;
    if (isCut) pieces.splice(pieces[1] === piece ? 2 : 1, 1);

    const namings = merged(pieces.flatMap((piece) => unpack(piece.namings)));
    const { published, source = earlier?.source, url = earlier?.url } = bylineOf(event);
    const { docId, language = earlier?.language } = event;
    return {
      docId,
      serial: previous?.serial ?? revision,
      revision,
      // A clock that is ahead would otherwise keep its article at the top.
      time: Math.min(now, timeOf(event.time) ?? published ?? now),
      pieces,
      namings: pack(namings),
      watched: namings.some(({ watched }) => watched),
      headed: earlier?.headed ?? event.messages.slice(0, 1).some(isHeadline),
      source,
      url,
      language,
      untagged: event.skipped !== undefined,
      corrected: earlier?.corrected ?? (previous !== undefined && isCorrection(previous, piece)),
      incomplete: isCut || (earlier?.incomplete ?? pieces[0].part > 0) ||
        event.messages.some(({ textOmitted }) => textOmitted),
      bytes: pieces.reduce((sum, { bytes }) => sum + bytes, 0) +
        2 * [docId, source, url, language].join("").length,
    };
  }

  #remove(article: Article, kept: Piece[] = []): void {
    this.#articles.delete(article.docId);
    this.#bytes -= article.bytes;
    for (const { namings } of new Set(article.pieces).difference(new Set(kept))) {
      forEachNaming(namings, (slot) => this.entries.release(slot));
    }
  }
}

/** Feeds often send an article again unchanged. */
function isCorrection({ corrected, pieces: [opening] }: Article, piece: Piece): boolean {
  return corrected || (opening.part === 0 && opening.text !== piece.text);
}

function inOrder(a: Piece, b: Piece): number {
  return a.part - b.part || a.chunk - b.chunk;
}
