// What the live page is sent. A time is in ISO 8601, and may lack its zone, or be a date alone.
import type { Category } from "../render/categories.ts";
import type { Identity } from "../render/wording.ts";

export type { Category };

/** A person, organisation, place or other named thing, across articles. */
export interface EntryView {
  id: string;
  name: string;
  type: string;
  description?: string;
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

export interface BylineView {
  docId: string;
  time: string;
  /** `time` is only when the event was read. */
  undated?: boolean;
  source?: string;
  url?: string;
}

export interface ArticleView extends BylineView {
  /** Changes whenever the article does. */
  revision: number;
  headline?: Run[];
  paragraphs: Run[][];
  /** `paragraphs` is only the opening. */
  more: boolean;
  /** The words around a search's match that lies past the opening. */
  excerpt?: string;
  /** The watched names, then the most salient. */
  entries: EntryView[];
  /** That of the chosen name. */
  salience?: number;
  language?: string;
  untagged?: boolean;
  corrected?: boolean;
  /** Some of its text was too large for the broker or for the store. */
  incomplete?: boolean;
  /** Its story's number of copies and their sources, in words. */
  copies?: string;
  /** With the whole text: the story's other copies, oldest first. */
  others?: (BylineView & { opening: string })[];
}

export interface Trend extends EntryView {
  stories: number;
  mentions: number;
  /** Its dated stories in each of the span's equal periods, oldest first. */
  periods: number[];
}

export interface Place extends EntryView {
  stories: number;
  lat: number;
  lon: number;
}

/** How many names each list has. */
export type Lengths = Record<"top" | "rising" | "starred" | "regional", number>;

export interface Trends {
  top: Record<Category, Trend[]>;
  rising: Record<Category, Trend[]>;
  /** Why no rise can be told. */
  timeless?: "undated" | "brief";
  starred: Trend[];
  /** The region's places: those for its list, and those for its map. */
  regional: Trend[];
  places: Place[];
  /** The kinds that each category can be narrowed to. */
  kinds: Record<Category, string[]>;
  /** Which lists go on past their length. */
  goesOn: Record<keyof Lengths, boolean>;
}

export interface SourceStatus {
  name: string;
  /** `waiting` while the brokers cannot be reached. */
  state: "live" | "waiting" | "ended";
  /** A topic, as against a file or a pipe. */
  endless?: boolean;
  /** It has earlier records, which were not read. */
  truncated?: boolean;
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
  /** Articles in the store, and the time of the oldest if the source had earlier ones. */
  held: number;
  heldSince?: string;
  /** The span in force, in minutes, and where it ends when that is not now. */
  span: number | "all";
  end?: string;
  /** Stories that match the query, their articles, and the stories that came after `upTo`. */
  matching: number;
  copies: number;
  newer: number;
  /** Articles that only the span keeps out. */
  outside: number;
  /** One for each story, up to the query's `limit`. `more` says that there are others. */
  articles: ArticleView[];
  more: boolean;
  /** Those of all the articles held. */
  languages: string[];
  /** The search's terms, as regular expressions that ignore case. */
  patterns: string[];
  chosen?: EntryView & { category?: Category; link?: Identity };
}
