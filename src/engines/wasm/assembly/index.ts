// @ts-nocheck: AssemblyScript, which its own compiler checks.
// The engine's exports, in the order of their use. `../instance.ts` has their types.
// Instantiating it loads the weights. Nothing is allocated on AssemblyScript's heap after that.

import { LABELS } from "./config.ts";
import { allot, drafts, formIds, indexMemory, sentenceAt, sentenceCount } from "./document.ts";
import { sentences, tokens } from "./document.ts";
import { CACHED_FORMS, draftSentences, placeCache } from "./draft.ts";
import { features } from "./embed.ts";
import { keepForms } from "./forms.ts";
import { openGate } from "./gate.ts";
import { refine } from "./refine.ts";
import { findSpans, spans } from "./spans.ts";

export { addVector, codes, newForms } from "./embed.ts";
export { addForms } from "./draft.ts";
export { drafts, findSpans, formIds, refine, sentences, spans, tokens };

export const cachedForms = CACHED_FORMS;
export const vectors = features.data, vectorStride = features.stride, draftStride = LABELS.bytes;

/** Forgets the last call's documents, and makes room for the next ones. */
export function begin(formCount: i32, tokenCount: i32, sentenceCount: i32): void {
  keepForms(formCount);
  allot(tokenCount, sentenceCount);
}

export function draft(): void {
  indexMemory();
  draftSentences();
}

export function gate(): void {
  for (let i = 0; i < sentenceCount; i++) if (sentenceAt(i).isWanted) openGate(sentenceAt(i));
}

placeCache((heap.alloc(0) + 63) & ~63);
