// What the live page is sent. Times are milliseconds since 1970.
import type { Link } from "../document/group.ts";
import type { Category } from "../render/categories.ts";

export type { Category };

/** A person, organisation, place or other named thing, across articles. */
export interface EntryView {
  id: string;
  name: string;
  type: string;
  watched?: boolean;
}

/** A stretch of a paragraph. With a `type`, it is an entity. */
export interface Run {
  text: string;
  type?: string;
  /** The entry that it names. Dates and amounts have none. */
  id?: string;
  watched?: boolean;
}

export interface ArticleView {
  docId: string;
  /** Changes whenever the article does. */
  revision: number;
  time: number;
  headline?: Run[];
  paragraphs: Run[][];
  /** `paragraphs` is only the opening. */
  more: boolean;
  /** The words around a search's match that lies past the opening. */
  excerpt?: string;
  /** The watched entries, then the most salient. */
  entries: EntryView[];
  /** That of the chosen entity. */
  salience?: number;
  source?: string;
  url?: string;
  language?: string;
  untagged?: boolean;
  corrected?: boolean;
  /** Some of its text was too large for the broker or for the store. */
  incomplete?: boolean;
}

export interface Trend extends EntryView {
  articles: number;
  mentions: number;
  /** Its articles in each of the span's equal periods, oldest first. */
  periods: number[];
}

export interface Place extends EntryView {
  articles: number;
  lat: number;
  lon: number;
}

export interface Trends {
  top: Record<Category, Trend[]>;
  rising: Record<Category, Trend[]>;
  watched: Trend[];
  places: Place[];
}

export interface SourceStatus {
  name: string;
  /** `waiting` while the brokers cannot be reached. */
  state: "live" | "waiting" | "ended";
  /** Records that were not events with text, and why the latest was not. */
  skipped: number;
  problem?: string;
}

export interface View extends Trends {
  source: SourceStatus;
  /** Tells one run of the server from the next, since serial numbers start again. */
  run: string;
  /** The serial number of the latest article, for the query's `upTo`. */
  latest: number;
  /** Articles in the store, and the time of the oldest once some have been dropped. */
  held: number;
  heldSince?: number;
  /** Where spans end, when that is not now. */
  end?: number;
  /** Articles that match the query, and those of them that came after `upTo`. */
  matching: number;
  newer: number;
  articles: ArticleView[];
  /** The search's terms, as regular expressions that ignore case. */
  patterns: string[];
  chosen?: EntryView & { category?: Category; link?: Omit<Link, "confidence"> };
}
