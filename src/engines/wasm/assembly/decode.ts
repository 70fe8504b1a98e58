// @ts-nocheck: AssemblyScript, which its own compiler checks.
// The most probable legal labels of a sentence, as in network/labels.ts.

import { LABEL_COUNT } from "./config.ts";
import { draftOf, Sentence, tokenAt } from "./document.ts";
import { weightSize } from "./host.ts";
import { Layout, loadTable, Matrix } from "./matrix.ts";
import { argmax } from "./vectors.ts";

// Label 0 is O. Type t owns the labels 4t + 1 to 4t + 4: B, I, E and S.
const INSIDE = 1, END = 2, SINGLE = 3;
const UNLIKELY: f32 = 1e-4;

function roleOf(label: i32): i32 {
  return label == 0 ? SINGLE : (label - 1) & 3;
}

export function leavesOpen(label: i32): bool {
  return roleOf(label) <= INSIDE;
}

export function continues(label: i32): bool {
  return roleOf(label) == INSIDE || roleOf(label) == END;
}

function mayFollow(previous: i32, label: i32): bool {
  if (!continues(label)) return !leavesOpen(previous);
  return leavesOpen(previous) && label - roleOf(label) == previous - roleOf(previous);
}

function loadTransitions(name: string): Matrix | null {
  return weightSize(name) > 0 ? loadTable(name, LABEL_COUNT, Layout.of(LABEL_COUNT)) : null;
}

const draftTransitions = loadTransitions("draft.transitions");
const refineTransitions = loadTransitions("refine.transitions");

export function labelAt(labels: usize, position: i32): i32 {
  return load<i32>(labels + (usize(position) << 2));
}

/** Stage 2's if it decided the token and `isGated`, or else the draft. */
export function probabilityOf(token: i32, label: i32, isGated: bool): f32 {
  const refined = isGated ? tokenAt(token).refined : 0;
  return load<f32>((refined ? refined : draftOf(token)) + (usize(label) << 2));
}

/** Writes `labels`. `trellis` has room for a number for each token and label. */
export function decode(sentence: Sentence, isGated: bool, labels: usize, trellis: usize): void {
  let previous = 0, isLegal = true, transitions = draftTransitions;
  for (let i = sentence.start; i < sentence.end; i++) {
    const refined = isGated ? tokenAt(i).refined : 0;
    const label = refined ? argmax(refined, LABEL_COUNT) : tokenAt(i).likeliest;
    if (refined) transitions = refineTransitions;
    if (!mayFollow(previous, label)) isLegal = false;
    store<i32>(labels + (usize(i - sentence.start) << 2), previous = label);
  }
  if (!transitions && isLegal && !leavesOpen(previous)) return;
  // A sequence is no likelier than its least likely label. So if the best one without the unlikely
  // labels is likelier than those, it is the best of all.
  const pruned = transitions
    ? -Infinity
    : viterbi(sentence, isGated, null, UNLIKELY, labels, trellis);
  if (pruned <= Math.log(UNLIKELY)) viterbi(sentence, isGated, transitions, 0, labels, trellis);
}

let scores = new StaticArray<f64>(LABEL_COUNT), next = new StaticArray<f64>(LABEL_COUNT);
/** The score of the label that `bestBefore` gave. */
let most: f64 = 0;

function bestBefore(label: i32, transitions: Matrix | null): i32 {
  const first = continues(label) ? label - roleOf(label) : 0;
  const end = continues(label) ? first + END : LABEL_COUNT;
  let best = 0;
  most = -Infinity;
  for (let from = first; from < end; from++) {
    if (!mayFollow(from, label)) continue;
    const score = scores[from] + (transitions ? f64(transitions.at(from, label)) : 0);
    if (score > most) best = from, most = score;
  }
  return best;
}

/** Passes over labels no likelier than `least`. Returns the best sequence's log probability. */
function viterbi(
  sentence: Sentence,
  isGated: bool,
  transitions: Matrix | null,
  least: f32,
  labels: usize,
  trellis: usize,
): f64 {
  const length = sentence.end - sentence.start;
  scores.fill(-Infinity);
  scores[0] = 0;
  for (let i = 0; i < length; i++) {
    const links: Matrix | null = i > 0 ? transitions : null;
    // With no CRF, all labels that start afresh come from the same one.
    const closed = bestBefore(0, links), closedScore = most;
    for (let label = 0; label < LABEL_COUNT; label++) {
      const probability = probabilityOf(sentence.start + i, label, isGated);
      next[label] = -Infinity;
      if (label > 0 && probability <= least) continue;
      most = closedScore;
      const from = links || continues(label) ? bestBefore(label, links) : closed;
      store<i32>(trellis + (usize(i * LABEL_COUNT + label) << 2), from);
      // O is always possible, so some legal sequence is.
      next[label] = most + Mathf.log(label > 0 ? probability : max(probability, 1e-30));
    }
    const spare = scores;
    scores = next;
    next = spare;
  }
  for (let i = length - 1, label = bestBefore(0, null); i >= 0; i--) {
    store<i32>(labels + (usize(i) << 2), label);
    label = labelAt(trellis, i * LABEL_COUNT + label);
  }
  return most;
}
