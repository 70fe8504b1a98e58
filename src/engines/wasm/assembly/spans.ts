// @ts-nocheck: AssemblyScript, which its own compiler checks.
// From labels to the mentions that JavaScript reads, as in labelling/spans.ts.

import { take } from "./arena.ts";
import { LABEL_COUNT } from "./config.ts";
import { continues, decode, labelAt, leavesOpen, probabilityOf } from "./decode.ts";
import { Sentence, sentenceAt, sentenceCount, tokenAt, tokenCount } from "./document.ts";
import { typeOf } from "./gate.ts";

@unmanaged
export class Span {
  sentence: i32;
  /** Within the sentence. */
  start: i32;
  end: i32;
  type: i32;
  /** −1 for O, or `NOT_REFINED`. */
  draftType: i32;
  /** The least probability among its tokens' labels, after the gate and in the drafts. */
  weakest: f32;
  weakestDraft: f32;
  uncertainty: f32;
}

const NOT_REFINED = -2;

export let spans: usize = 0;
let count = 0, labels: usize = 0, draftLabels: usize = 0, trellis: usize = 0;

/** Fills `spans` for the wanted sentences, and returns how many there are. */
export function findSpans(): i32 {
  let longest = 0;
  for (let i = 0; i < sentenceCount; i++) {
    longest = max(longest, sentenceAt(i).end - sentenceAt(i).start);
  }
  labels = take(longest, 4);
  draftLabels = take(longest, 4);
  trellis = take(longest, 4 * LABEL_COUNT);
  spans = take(tokenCount, offsetof<Span>());
  count = 0;
  for (let i = 0; i < sentenceCount; i++) if (sentenceAt(i).isWanted) addSpans(i);
  return count;
}

function addSpans(index: i32): void {
  const sentence = sentenceAt(index);
  decode(sentence, true, labels, trellis);
  let hasDraftLabels = false;
  for (let i = 0, start = 0; i < sentence.end - sentence.start; i++) {
    const label = labelAt(labels, i);
    if (label == 0) continue;
    if (!continues(label)) start = i;
    if (leavesOpen(label)) continue;
    const span = changetype<Span>(spans + usize(count++) * offsetof<Span>());
    span.sentence = index;
    span.start = start;
    span.end = i + 1;
    span.type = typeOf(label);
    span.draftType = NOT_REFINED;
    if (!score(span, sentence)) continue;
    if (!hasDraftLabels) decode(sentence, false, draftLabels, trellis);
    hasDraftLabels = true;
    let last = i;
    while (last > start && labelAt(draftLabels, last) == 0) last--;
    span.draftType = typeOf(labelAt(draftLabels, last));
  }
}

/** Returns whether stage 2 decided any of its tokens. */
function score(span: Span, sentence: Sentence): bool {
  let isRefined = false;
  span.weakest = span.weakestDraft = 1;
  span.uncertainty = 0;
  for (let i = span.start; i < span.end; i++) {
    const token = sentence.start + i, label = labelAt(labels, i);
    span.weakest = min(span.weakest, probabilityOf(token, label, true));
    span.weakestDraft = min(span.weakestDraft, probabilityOf(token, label, false));
    span.uncertainty = max(span.uncertainty, tokenAt(token).entropy);
    if (tokenAt(token).refined) isRefined = true;
  }
  return isRefined;
}
