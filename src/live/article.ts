import type { DocumentEvent } from "../events/events.ts";
import { type Byline, bylineOf } from "../render/byline.ts";
import type { Copy } from "../render/stories.ts";
import { merged, pack, type PackedNamings, unpack } from "./namings.ts";
import type { Piece } from "./piece.ts";

/** The latest version of a document. It is never changed: a further event makes a new one. */
export interface Article extends Omit<Byline, "published">, Dating {
  docId: string;
  /** The store's `revision` when the document first came, and when it last changed. */
  serial: number;
  revision: number;
  /** In reading order. */
  pieces: Piece[];
  /** One for each entry. */
  namings: PackedNamings;
  copy: Copy<string>;
  watched: boolean;
  language?: string;
  untagged: boolean;
  corrected: boolean;
  /** Some of its text was too large for the broker or for the store. */
  cut: boolean;
  bytes: number;
}

interface Dating {
  /** In milliseconds since 1970. It orders articles, and places them in spans. */
  time: number;
  /** What to show instead, where the article gives only a date, or a time with no zone. */
  asWritten?: string;
  /** `time` is only when the event was read. */
  undated: boolean;
}

interface Arrival {
  piece: Piece;
  revision: number;
  now: number;
  /** Places the event among the stories. */
  fold(): Copy<string>;
}

/** A live blog may have no last part. Past this many, it keeps its first and its latest. */
const MAX_PIECES = 200;
/** About what V8 takes for a fingerprint in the stories' index. */
const FINGERPRINT_BYTES = 64;
const DAY_MS = 86_400_000;

/** A document's opening, when it comes again, starts a new version. Parts may come in any order. */
function startsVersion({ part, chunk }: DocumentEvent, previous?: Article): boolean {
  return part === 0 && !chunk?.index && previous?.pieces[0].part === 0;
}

/** What `previous` becomes with a further event. */
export function revised(
  previous: Article | undefined,
  event: DocumentEvent,
  { piece, revision, now, fold }: Arrival,
): Article {
  const earlier = startsVersion(event, previous) ? undefined : previous;
  const pieces = [...earlier?.pieces.filter((other) => inOrder(other, piece) !== 0) ?? [], piece]
    .sort(inOrder);
  const isTooLong = pieces.length > MAX_PIECES;
  if (isTooLong) pieces.splice(pieces[1] === piece ? 2 : 1, 1);

  const namings = merged(pieces.flatMap((piece) => unpack(piece.namings)));
  const { published, source = earlier?.source, url = earlier?.url } = bylineOf(event);
  const { docId, language = earlier?.language } = event;
  const dating = datingOf(published, piece.written, now);
  const { time, asWritten, undated } = earlier && earlier.time > dating.time ? earlier : dating;
  const copy = earlier && pieces[0] !== piece ? earlier.copy : fold();
  return {
    docId,
    serial: previous?.serial ?? revision,
    revision,
    time,
    asWritten,
    undated,
    pieces,
    namings: pack(namings),
    copy,
    watched: namings.some(({ watched }) => watched),
    source,
    url,
    language,
    untagged: event.skipped !== undefined,
    // Feeds often send an article again unchanged.
    corrected: previous !== undefined &&
      (previous.corrected || (!earlier && previous.pieces[0].text !== piece.text)),
    cut: isTooLong || earlier?.cut || event.messages.some(({ textOmitted }) => textOmitted),
    bytes: pieces.reduce((sum, { bytes }) => sum + bytes, 0) +
      FINGERPRINT_BYTES * copy.prints.length + 2 * [docId, source, url, language].join("").length,
  };
}

/** No article is later than its arrival, or a clock that is ahead would keep it at the top. */
function datingOf(published: string | undefined, written: number | undefined, now: number): Dating {
  const arrived = Math.min(written ?? now, now);
  if (published === undefined) return { time: arrived, undated: written === undefined };
  const time = Date.parse(published);
  if (published.endsWith("Z")) return { time: Math.min(time, now), undated: false };
  const latest = published.includes("T") ? time : time + DAY_MS - 1;
  return { time: Math.min(latest, arrived), asWritten: published, undated: false };
}

function inOrder(a: Piece, b: Piece): number {
  return a.part - b.part || a.chunk - b.chunk;
}
