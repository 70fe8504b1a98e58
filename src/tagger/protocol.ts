import type { DocumentInput, TaggedDocument } from "../document/document.ts";
import type { AnalyserSettings } from "../entities/analyser.ts";
import type { FinderSettings } from "../entities/finder.ts";

import type { LabelSettings } from "../labelling/labeller.ts";
import type { Choice } from "../engines/choice.ts";
import type { EngineSettings } from "../engines/engine_name.ts";

import type { Tiers } from "./tiers.ts";

export interface WorkerSetup {
  model: Tiers;
  settings: EngineSettings & LabelSettings & FinderSettings & AnalyserSettings;
}

export interface EngineChoice extends Choice {
  /** Whether documents share large batches, so that many should be sent at a time. */
  fillsGpu: boolean;
}

export type Outcome = TaggedDocument | { failure: string };

/** A Worker gets its set-up first, then documents, several at a time. */
export type Request = WorkerSetup | DocumentInput[];
/**
 * It answers documents in order, with the JSON of an array of `Outcome`s. For many small objects
 * that is faster than a structured clone.
 */
export type Reply = { ready: EngineChoice } | { failure: string } | string;
