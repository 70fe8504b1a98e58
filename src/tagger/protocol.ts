import type { DocumentInput } from "../document/document.ts";
import type { Choice } from "../engines/choice.ts";
import type { EngineSettings } from "../engines/engine_name.ts";
import type { PartInput, TaggedPart } from "../events/serialise.ts";
import type { LabelSettings } from "../labelling/labeller.ts";
import type { AnalyserSettings } from "./analyser.ts";
import type { Tiers } from "./tiers.ts";

/** One of a tagger's models. */
export interface Route {
  /** Those that it reads. Without them, it reads any. */
  languages?: string[];
  /** The first model is loaded from the start, and the others on first need. */
  loaded?: {
    id: string;
    model: Tiers;
    settings: EngineSettings & LabelSettings & AnalyserSettings;
  };
}

export interface EngineChoice extends Choice {
  /** Whether documents share large batches, so that many should be sent at a time. */
  fillsGpu: boolean;
}

/** A part is answered with its events, and any other document with its `TaggedDocument`. */
export type Job = DocumentInput | PartInput;

/** A `TaggedDocument` comes as JSON, which for many small objects is faster than a structured clone. */
export type Answer = TaggedPart | string;
/** `needs` is a route whose model the Worker has not been sent. */
export type Outcome = { answer: Answer } | { needs: number } | {
  failure: string;
  isTooLarge: boolean;
};

/** A Worker gets its routes first, and again those that change. Documents come several at a time. */
export type Request = { routes: (Route | undefined)[] } | Job[];
/** It answers documents in order. */
export type Reply = { ready: EngineChoice } | { failure: string } | Outcome[];
