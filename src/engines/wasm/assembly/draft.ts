// @ts-nocheck: AssemblyScript, which its own compiler checks.
// Stage 1: `draft` in network.ts, with the screen, Monte Carlo samples and the cache of projections.

import { BATCH, CONTEXT_DIMS, FORM, HIDDEN, LABEL_COUNT, LABELS } from "./config.ts";
import { size, STATE, X } from "./config.ts";
import { draftOf, formIdOf, Row, Sentence, sentenceAt, sentenceCount } from "./document.ts";
import { tokenAt, writeInput } from "./document.ts";
import { embed, newFormAt } from "./embed.ts";
import { FORM_BYTES, formAt, keepForms, placeForms } from "./forms.ts";
import { setting, weightSize } from "./host.ts";
import { Linear } from "./linear.ts";
import { Lstm, Passes } from "./lstm.ts";
import { loadVector, Matrix, zeros } from "./matrix.ts";
import { addScaled, argmax, copy, dot, entropyOf, fill, multiply, softmax } from "./vectors.ts";

const LAYERS = size("lstmLayers");
/** 0 is one pass with dropout off. */
const SAMPLES = size("samples");

/** One sample's variational masks. */
class Masks {
  inputs: usize[] = [];
  recurrent: usize[] = [];
  output: usize = 0;

  static load(name: string): Masks {
    const masks = new Masks();
    for (let layer = 0; layer < LAYERS; layer++) {
      masks.inputs.push(loadVector(`${name}.inputMask${layer}`, layer == 0 ? X : HIDDEN));
      masks.recurrent.push(loadVector(`${name}.recurrentMask${layer}`, HIDDEN));
    }
    masks.output = loadVector(`${name}.outputMask`, HIDDEN);
    return masks;
  }
}

/** Forward and backward, layer after layer. */
const lstms: Lstm[] = [];
for (let layer = 0; layer < LAYERS; layer++) {
  lstms.push(new Lstm(`draft.lstm${layer}.forward`, layer == 0 ? X : HIDDEN, 1));
  lstms.push(new Lstm(`draft.lstm${layer}.backward`, layer == 0 ? X : HIDDEN, -1));
}
const output = Linear.load("draft.output", HIDDEN, LABELS);
const samples: Masks[] = [];
for (let i = 0; i < SAMPLES; i++) samples.push(Masks.load(`sample${i}`));
const unmasked = zeros(HIDDEN.bytes);
fill(unmasked, 1, HIDDEN.bytes);

const screen: usize = weightSize("screen") > 0 ? loadVector("screen", FORM) : 0;
const SCREEN_BIAS = f32(setting("screenBias")), SCREEN_MARGIN = size("screenMargin");

// A batch is rows of tokens laid end to end. These have an entry for each of its positions.
const tokenOf = new StaticArray<i32>(BATCH), projections = new StaticArray<usize>(BATCH);
const x = Matrix.of(BATCH, X), hidden = Matrix.of(BATCH, HIDDEN);
const halves = [hidden.columns(0, STATE), hidden.columns(STATE.bytes, STATE)];
/** Both directions' projections, where the cache does not have them. */
const PROJECTED_BYTES: usize = 8 * STATE.bytes;
const projected = heap.alloc(usize(BATCH) * PROJECTED_BYTES);
// And these for each position that is labelled.
const labelled = new StaticArray<i32>(BATCH);
const logits = Matrix.of(BATCH, LABELS);
let positionCount = 0, labelledCount = 0;
/** Forward and backward: through whole rows, and only as far as the last layer has to go. */
const whole = [new Passes(), new Passes()], needed = [new Passes(), new Passes()];
const row = new Row();

/** Masks and contextual features make a projection depend on more than the form. */
const CACHED_BYTES: usize = SAMPLES > 0 || CONTEXT_DIMS > 0
  ? 0
  : lstms[0].projectionBytes + lstms[1].projectionBytes;
/** Forms with a lower id have their first layer's projections cached. */
export const CACHED_FORMS = i32(setting("cacheBytes") / f64(CACHED_BYTES + FORM_BYTES));
let cache: usize = 0;

/** The cache and the forms take the memory from `start` on. */
export function placeCache(start: usize): void {
  cache = start;
  placeForms(cache + usize(CACHED_FORMS) * CACHED_BYTES);
}

/** Takes the `count` forms that JavaScript has described as those from the id `first` on. */
export function addForms(first: i32, count: i32): void {
  keepForms(first + count);
  const rows = embed(count);
  for (let i = 0; i < count; i++) {
    const form = formAt(first + i);
    form.word = newFormAt(i).word;
    form.isNeutral = newFormAt(i).isNeutral;
    form.hasCapital = newFormAt(i).hasCapital;
    form.mayBeName = i32(!screen || dot(rows.row(i), screen, FORM.bytes) + SCREEN_BIAS > 0);
    copy(form.x, rows.row(i), FORM.bytes);
  }
  if (CACHED_BYTES == 0 || first >= CACHED_FORMS) return;
  const cached = min(count, CACHED_FORMS - first), at = cache + usize(first) * CACHED_BYTES;
  lstms[0].project(rows, cached, at, CACHED_BYTES);
  lstms[1].project(rows, cached, at + lstms[0].projectionBytes, CACHED_BYTES);
}

export function draftSentences(): void {
  for (let i = 0; i < sentenceCount; i++) addSentence(sentenceAt(i));
  runBatch();
}

function addSentence(sentence: Sentence): void {
  // `screenedRange` in screen.ts.
  let from = sentence.start, to = sentence.end, capital = from;
  while (capital < to && !formAt(formIdOf(capital)).hasCapital) capital++;
  if (capital < to) {
    while (from < to && !formAt(formIdOf(from)).mayBeName) from++;
    while (from < to && !formAt(formIdOf(to - 1)).mayBeName) to--;
    if (from < to) from -= SCREEN_MARGIN, to += SCREEN_MARGIN;
  }

  for (let next = sentence.start; next < sentence.end; next = row.ownEnd) {
    row.moveTo(next, sentence.start, sentence.end);
    const start = max(from, row.ownStart), end = min(to, row.ownEnd);
    for (let token = row.ownStart; token < row.ownEnd; token++) {
      const isLabelled = token >= start && token < end;
      if (!isLabelled || SAMPLES > 0) clear(token);
      if (!isLabelled) store<f32>(draftOf(token), 1);
    }
    if (start < end) addRow(start, end);
  }
}

function clear(token: i32): void {
  fill(draftOf(token), 0, LABELS.bytes);
  if (tokenAt(token).key) fill(tokenAt(token).key, 0, HIDDEN.bytes);
}

/** Adds `row`, of which the tokens from `start` up to `end` are to be labelled. */
function addRow(start: i32, end: i32): void {
  const length = row.end - row.start;
  if (positionCount + length > BATCH) runBatch();
  const first = positionCount, last = first + length - 1;
  for (let token = row.start; token < row.end; token++) {
    if (token >= start && token < end) labelled[labelledCount++] = positionCount;
    tokenOf[positionCount++] = token;
  }
  needed[0].add(first, end - row.start);
  needed[1].add(last, row.end - start);
  if (LAYERS > 1) whole[0].add(first, length), whole[1].add(last, length);
}

function runBatch(): void {
  if (SAMPLES > 0) draftBySampling();
  else draftOnce();
  for (let i = 0; i < labelledCount; i++) finishDraft(tokenOf[labelled[i]]);
  positionCount = labelledCount = 0;
  needed[0].count =
    needed[1].count =
    whole[0].count =
    whole[1].count =
      0;
}

function draftOnce(): void {
  runLayers(null);
  for (let i = 0; i < labelledCount; i++) {
    const state = hidden.row(labelled[i]), key = tokenAt(tokenOf[labelled[i]]).key;
    if (key) copy(key, state, HIDDEN.bytes);
    // The labelled rows close ranks, so that they are multiplied four at a time.
    if (labelled[i] > i) copy(hidden.row(i), state, HIDDEN.bytes);
  }
  output.apply(hidden, logits, labelledCount);
  for (let i = 0; i < labelledCount; i++) {
    const token = tokenOf[labelled[i]];
    tokenAt(token).entropy = softmax(logits.row(i), LABEL_COUNT);
    copy(draftOf(token), logits.row(i), LABELS.bytes);
  }
}

function draftBySampling(): void {
  const share: f32 = 1 / f32(SAMPLES);
  for (let sample = 0; sample < SAMPLES; sample++) {
    runLayers(samples[sample]);
    for (let i = 0; i < labelledCount; i++) {
      const state = hidden.row(labelled[i]), key = tokenAt(tokenOf[labelled[i]]).key;
      if (key) addScaled(key, state, share, HIDDEN.bytes);
      multiply(hidden.row(i), state, samples[sample].output, HIDDEN.bytes);
    }
    output.apply(hidden, logits, labelledCount);
    for (let i = 0; i < labelledCount; i++) {
      softmax(logits.row(i), LABEL_COUNT);
      addScaled(draftOf(tokenOf[labelled[i]]), logits.row(i), share, LABELS.bytes);
    }
  }
  for (let i = 0; i < labelledCount; i++) {
    const token = tokenOf[labelled[i]];
    tokenAt(token).entropy = entropyOf(draftOf(token), LABEL_COUNT);
  }
}

function finishDraft(token: i32): void {
  // An emoji, a link or a blank is certainly outside every entity.
  if (formAt(formIdOf(token)).isNeutral) {
    fill(draftOf(token), 0, LABELS.bytes);
    store<f32>(draftOf(token), 1);
    tokenAt(token).entropy = 0;
  }
  tokenAt(token).likeliest = argmax(draftOf(token), LABEL_COUNT);
}

/** Fills the labelled positions of `hidden`. */
function runLayers(masks: Masks | null): void {
  for (let layer = 0; layer < LAYERS; layer++) {
    if (layer > 0 || !findInCache()) project(layer, masks);
    const forward = lstms[2 * layer], backward = lstms[2 * layer + 1];
    const passes = layer == LAYERS - 1 ? needed : whole;
    const mask = masks ? masks.recurrent[layer] : unmasked;
    forward.run(passes[0], projections, 0, mask, halves[0]);
    backward.run(passes[1], projections, forward.projectionBytes, mask + STATE.bytes, halves[1]);
  }
}

/** Returns whether the cache has all of the batch's projections. */
function findInCache(): bool {
  for (let i = 0; i < positionCount; i++) {
    const id = formIdOf(tokenOf[i]);
    if (id >= CACHED_FORMS) return false;
    projections[i] = cache + usize(id) * CACHED_BYTES;
  }
  return CACHED_BYTES > 0;
}

function project(layer: i32, masks: Masks | null): void {
  const input = layer == 0 ? x : hidden;
  for (let i = 0; i < positionCount; i++) {
    if (layer == 0) writeInput(tokenOf[i], x.row(i));
    if (masks) multiply(input.row(i), input.row(i), masks.inputs[layer], input.bytes);
    projections[i] = projected + usize(i) * PROJECTED_BYTES;
  }
  const forward = lstms[2 * layer], backward = lstms[2 * layer + 1];
  forward.project(input, positionCount, projected, PROJECTED_BYTES);
  backward.project(input, positionCount, projected + forward.projectionBytes, PROJECTED_BYTES);
}
