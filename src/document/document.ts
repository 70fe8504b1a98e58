import type { MentionGroup } from "./group.ts";

/** One message's text. With `tokens` it is one sentence, and `text` is them joined by spaces. */
export interface Passage {
  /** The passage's place in its document, from 0. */
  seq: number;
  /** The text that entities' offsets point into. */
  text: string;
  /** The article's field that it came from. A `title` or `headline` counts for more in salience. */
  field?: string;
  /** In `earlier`, the last passage of a part. */
  endsPart?: true;
  /** Ready-made tokens, taken exactly as split. */
  tokens?: string[];
  /** For a model that was trained with `--features`: those of `tokens`, one token after another. */
  features?: Float32Array;
}

/** A document, or one part of it. */
export interface DocumentInput {
  /** The passages to tag, in reading order. */
  passages: Passage[];
  /** Passages of earlier parts, in reading order. The memory reads them; they are not tagged. */
  earlier?: Passage[];
  /** Its language, in ISO 639-1. By default the text tells. */
  language?: string;
  /** The languages to tag, in ISO 639-1. A text in another is left untagged. */
  languages?: string[];
}

/** A stretch of one passage. */
export interface Span {
  /** The passage that the offsets point into. */
  seq: number;
  /** Where the stretch starts. */
  start: number;
  /** Where it ends, exclusive. */
  end: number;
}

/** Another occurrence of one of an entity's words, which the memory read. */
export interface Evidence extends Span {
  /** The draft type of that occurrence, or `O` for none. */
  draftType: string;
  /** The share of the word's attention that went to it, from 0 to 1. */
  weight: number;
}

/** A named entity found in a passage. */
export interface Entity extends Span {
  /** The passage's text from `start` to `end`. */
  text: string;
  /** The label: `PER`, `ORG`, `LOC` or `MISC` in the bundled model. */
  type: string;
  /** The calibrated probability that both the span and the type are right. */
  confidence: number;
  /** The largest entropy, in nats, among the drafts of its tokens. */
  uncertainty: number;
  /** `refined` when the gate let stage 2 decide any of its tokens. */
  stage: "draft" | "refined";
  /** The draft's type, or `O` for none, where refinement changed it. */
  draftType?: string;
  /** In a cascade such as `balanced`, the model that decided its sentence. */
  tier?: "fast" | "accurate";
  /** Where the entity comes from, if not from the model: one of the user's lists, or a rule. */
  source?: "names" | "watchlist" | "rule";
  /** What the memory read for a refined entity. Only with the `explain` option. */
  evidence?: Evidence[];
}

/** What a tagger finds in a document. */
export interface TaggedDocument {
  /** ISO 639-1. Absent when the text does not tell. */
  language?: string;
  /** Why the text was not tagged. */
  skipped?: "language";
  /** In reading order. */
  entities: Entity[];
  /** The entities that name the same thing, in order of first mention. */
  groups: MentionGroup[];
}

/**
 * One document made the model fail. The tagger is still usable.
 *
 * @example
 * ```ts
 * import { DocumentError } from "../../mod.ts";
 *
 * const canGoOn = (error: unknown) => error instanceof DocumentError;
 * console.log(canGoOn(new Error("disk full"))); // false
 * ```
 */
export class DocumentError extends Error {
  /** The class's name, for logs. */
  override name = "DocumentError";
}

/** A document is past a limit on its size. */
export class TooLargeError extends DocumentError {}
