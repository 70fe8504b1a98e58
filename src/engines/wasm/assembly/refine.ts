// @ts-nocheck: AssemblyScript, which its own compiler checks.
// Stage 2: `refine` in network.ts. The last layer computes only the tokens that it decides.

import { take } from "./arena.ts";
import { CHANNEL, HIDDEN, isOn, LABEL_COUNT, LABELS, LONGEST_ROW } from "./config.ts";
import { MEMORY, size, X } from "./config.ts";
import { draftOf, listReads, readAt, Row, sentenceAt, sentenceCount } from "./document.ts";
import { tokenAt, writeInput } from "./document.ts";
import { Linear } from "./linear.ts";
import { Layout, loadVector, Matrix } from "./matrix.ts";
import { addLinear, Askers, Attention, Norm, WordLayer } from "./transformer.ts";
import { copy, dot, fill, softmax, weightedSum } from "./vectors.ts";

const REACH = size("reach");
const DOCUMENT_CONTEXT = isOn("documentContext"), DOCUMENT_LABELS = isOn("documentLabels");
const SENTENCE_LABELS = isOn("sentenceLabels");
const BOTH = CHANNEL.times(2), SLOTS = Layout.of(MEMORY);

const input = Linear.load("refine.input", X, CHANNEL);
const embedLabels = Linear.projection("refine.labels", LABELS, CHANNEL);
const layers: WordLayer[] = [];
for (let i = 0; i < size("layers"); i++) layers.push(new WordLayer(`refine.layer${i}`));
const memoryNorm = new Norm("refine.memory.norm");
const address = Linear.projection("refine.memory.address", CHANNEL, HIDDEN);
const noContext = loadVector("refine.memory.noContext", HIDDEN);
const noLabel = loadVector("refine.memory.noLabel", CHANNEL);
const fuseContext = Linear.load("refine.fuseContext", CHANNEL.and(HIDDEN), CHANNEL);
const fuseLabels = Linear.load("refine.fuseLabels", BOTH, CHANNEL);
const labelAttention = new Attention("refine.labelAttention");
const outputNorm = new Norm("refine.outputNorm");
const output = Linear.load("refine.output", BOTH, LABELS);

// A row for each position of the batch. What network.ts concatenates lies side by side already.
const x = Matrix.of(LONGEST_ROW, X), distributions = Matrix.of(LONGEST_ROW, LABELS);
const words = Matrix.of(LONGEST_ROW, CHANNEL), normed = Matrix.of(LONGEST_ROW, CHANNEL);
const addresses = Matrix.of(LONGEST_ROW, HIDDEN), attention = Matrix.of(LONGEST_ROW, SLOTS);
const queryAndContext = Matrix.of(LONGEST_ROW, CHANNEL.and(HIDDEN));
const query = queryAndContext.columns(0, CHANNEL);
const context = queryAndContext.columns(CHANNEL.bytes, HIDDEN);
const labelsAndRead = Matrix.of(LONGEST_ROW, BOTH);
const labels = labelsAndRead.columns(0, CHANNEL);
const labelsRead = labelsAndRead.columns(CHANNEL.bytes, CHANNEL);
// A row for each token that is decided.
const asking = Matrix.of(LONGEST_ROW, CHANNEL), final = Matrix.of(LONGEST_ROW, BOTH);
const finalWords = final.columns(0, CHANNEL), finalLabels = final.columns(CHANNEL.bytes, CHANNEL);

const tokenOf = new StaticArray<i32>(LONGEST_ROW), readCounts = new StaticArray<i32>(LONGEST_ROW);
const slots = new StaticArray<usize>(MEMORY);
const everyone = new Askers(), decided = new Askers(), choosing = new Askers(), row = new Row();

/** Decides the open tokens. Rows are those of `rowsAround` in rows.ts. */
export function refine(): void {
  for (let i = 0; i < sentenceCount; i++) {
    const sentence = sentenceAt(i);
    let start = 0, end = -1;
    for (let token = sentence.start; token < sentence.end; token++) {
      if (!tokenAt(token).isOpen) continue;
      const from = max(sentence.start, token - REACH);
      if (from > end) addStretch(start, end), start = from;
      end = min(sentence.end, token + REACH + 1);
    }
    addStretch(start, end);
  }
  runBatch();
}

function addStretch(start: i32, end: i32): void {
  for (let next = start; next < end; next = row.ownEnd) {
    row.moveTo(next, start, end);
    if (everyone.count + row.end - row.start > LONGEST_ROW) runBatch();
    const first = everyone.count, last = first + row.end - row.start;
    for (let token = row.start, position = first; token < row.end; token++, position++) {
      tokenOf[position] = token;
      everyone.push(position, first, last);
      const isOwn = token >= row.ownStart && token < row.ownEnd;
      if (isOwn && tokenAt(token).isOpen) decided.push(position, first, last);
    }
  }
}

function runBatch(): void {
  const count = everyone.count, results = decided.count, last = layers[layers.length - 1];
  for (let i = 0; i < count; i++) {
    writeInput(tokenOf[i], x.row(i));
    if (SENTENCE_LABELS) copy(distributions.row(i), draftOf(tokenOf[i]), LABELS.bytes);
    else fill(labels.row(i), 0, CHANNEL.bytes);
  }
  input.apply(x, words, count);
  if (SENTENCE_LABELS) embedLabels.apply(distributions, labels, count);
  for (let i = 0; i < layers.length - 1; i++) {
    layers[i].attentionNorm.apply(words, normed, count);
    layers[i].attention.addTo(words, everyone, normed, normed, count);
    layers[i].feedForward(words, count);
  }

  memoryNorm.apply(words, query, count);
  readMemory(count);
  if (DOCUMENT_CONTEXT) addLinear(words, fuseContext, queryAndContext, count);
  if (DOCUMENT_LABELS) addLinear(labels, fuseLabels, labelsAndRead, count);

  last.attentionNorm.apply(words, normed, count);
  decided.gather(normed, asking);
  decided.gather(words, finalWords);
  decided.gather(labels, finalLabels);
  if (SENTENCE_LABELS) labelAttention.addTo(finalLabels, decided, asking, labels, count);
  last.attention.addTo(finalWords, decided, asking, normed, count);
  last.feedForward(finalWords, results);
  outputNorm.apply(finalWords, finalWords, results);
  output.apply(final, distributions, results);
  for (let i = 0; i < results; i++) keepResult(distributions.row(i), decided.positions[i]);
  everyone.count = decided.count = 0;
}

/** Fills `context`, `labelsRead` and `attention`. */
function readMemory(count: i32): void {
  // With one slot to read or none there is no choice, and so no need of an address.
  choosing.count = 0;
  for (let i = 0; i < count; i++) if (listReads(tokenOf[i]) > 1) choosing.push(i, 0, 0);
  choosing.gather(query, asking);
  address.apply(asking, addresses, choosing.count);
  for (let i = 0, next = 0; i < count; i++) {
    readCounts[i] = listReads(tokenOf[i]);
    readSlots(i, readCounts[i] > 1 ? addresses.row(next++) : 0);
  }
  embedLabels.apply(distributions, labelsRead, count);
  for (let i = 0; i < count; i++) {
    if (readCounts[i] > 0) continue;
    copy(context.row(i), noContext, HIDDEN.bytes);
    copy(labelsRead.row(i), noLabel, CHANNEL.bytes);
  }
}

/** Reads the slots that `listReads` has just found. */
function readSlots(position: i32, address: usize): void {
  const count = readCounts[position];
  const weights = attention.row(position), scale: f32 = 1 / sqrt(f32(CHANNEL.count));
  for (let i = 0; i < count; i++) {
    const score: f32 = address ? dot(address, tokenAt(readAt(i)).key, HIDDEN.bytes) : 0;
    store<f32>(weights + 4 * i, score * scale);
  }
  if (count > 0) softmax(weights, count);
  for (let i = 0; i < count; i++) slots[i] = tokenAt(readAt(i)).key;
  weightedSum(context.row(position), slots, weights, count, HIDDEN.bytes);
  for (let i = 0; i < count; i++) slots[i] = draftOf(readAt(i));
  weightedSum(distributions.row(position), slots, weights, count, LABELS.bytes);
}

function keepResult(logits: usize, position: i32): void {
  const result = take(1, LABELS.bytes + SLOTS.bytes);
  softmax(logits, LABEL_COUNT);
  copy(result, logits, LABELS.bytes);
  copy(result + LABELS.bytes, attention.row(position), SLOTS.bytes);
  tokenAt(tokenOf[position]).refined = result;
}
