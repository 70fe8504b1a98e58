import type { Drafts } from "./drafting.ts";
import { floats, ints, type NdArray, rowOf } from "../network/ndarray.ts";
import { type Inputs, LONGEST_ROW } from "../network/network.ts";
import { lengthOf, type Row } from "./rows.ts";

/** Added to a score, it leaves that place exactly no attention. */
const RULED_OUT = -1e9;

/** The inputs of `refine` in `network.ts`, for rows that start with the longest. */
export function refineInputs(rows: readonly Row[], drafts: Drafts): Inputs<NdArray> {
  const { probabilities } = drafts;
  const time = lengthOf(rows[0]), { width } = drafts.x, labels = probabilities.shape[1];
  const x = floats(rows.length, time, width);
  const draftLabels = floats(rows.length, time, labels);
  const paddingBias = floats(rows.length, 1, time);
  const reads: number[][] = new Array(rows.length * time).fill([]);

  rows.forEach(({ start, end }, row) => {
    const first = row * time;
    draftLabels.data.set(probabilities.data.subarray(start * labels, end * labels), first * labels);
    paddingBias.data.fill(RULED_OUT, first + end - start, first + time);
    for (let token = start, place = first; token < end; token++, place++) {
      drafts.x.write(token, x.data, place);
      reads[place] = drafts.memory.read(token);
    }
  });
  const distances = ints(2 * time);
  for (let i = 0; i < 2 * time; i++) distances.data[i] = LONGEST_ROW - time + i;

  const memory = memoryInputs(reads, [rows.length, time], drafts);
  return { x, drafts: draftLabels, distances, paddingBias, ...memory };
}

/** Only the slots that this batch reads go to the engine, each once, after a slot of zeros. */
function memoryInputs(reads: number[][], shape: number[], drafts: Drafts): Inputs<NdArray> {
  const { memory, probabilities } = drafts;
  const most = reads.reduce((longest, read) => Math.max(longest, read.length), 1);
  const slots = ints(...shape, most);
  const slotBias = floats(...shape, 1, most);
  const alone = floats(...shape, 1);
  const slotOf = new Map<number, number>();
  reads.forEach((read, place) => {
    if (read.length === 0) alone.data[place] = 1;
    slotBias.data.fill(RULED_OUT, place * most + Math.max(1, read.length), (place + 1) * most);
    read.forEach((token, i) => {
      if (!slotOf.has(token)) slotOf.set(token, slotOf.size + 1);
      slots.data[place * most + i] = slotOf.get(token)!;
    });
  });

  const labels = probabilities.shape[1];
  const keys = floats(slotOf.size + 1, memory.keyWidth);
  const values = floats(slotOf.size + 1, labels);
  for (const [token, slot] of slotOf) {
    keys.data.set(memory.keyOf(token)!, slot * memory.keyWidth);
    values.data.set(rowOf(probabilities.data, token, labels), slot * labels);
  }
  return { keys, values, slots, slotBias, alone };
}
