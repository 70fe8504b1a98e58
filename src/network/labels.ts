/** An entity as token positions; `end` is exclusive. */
export interface Mention {
  start: number;
  end: number;
  type: string;
}

// Label 0 is O. Type t owns the labels 4t + 1 to 4t + 4, in this order.
const ROLES = "BIES";
const [BEGIN, INSIDE, END, SINGLE] = [0, 1, 2, 3];
export const OUTSIDE = "O";

const roleOf = (label: number): number => label === 0 ? SINGLE : (label - 1) & 3;
/** Whether the label must be followed by the I or E of its own type. */
const leavesOpen = (label: number): boolean => roleOf(label) <= INSIDE;
const continues = (label: number): boolean => roleOf(label) === INSIDE || roleOf(label) === END;
const beginOf = (label: number): number => label - roleOf(label);

/** O is always possible, so some legal sequence is. Any other label with probability 0 is not. */
const floorOf = (label: number): number => label === 0 ? 1e-30 : 0;

/** The place of a label's type among the types, or −1 for O. */
export const typeIndexOf = (label: number): number => (label - 1) >> 2;

export const labelCount = (types: readonly string[]): number => 1 + ROLES.length * types.length;

/** The BIOES labels of a list of entity types. */
export class Labels {
  readonly count: number;
  /** For each label, those that it may follow. */
  readonly #before: number[][];

  constructor(readonly types: readonly string[]) {
    this.count = labelCount(types);
    const all = [...Array(this.count).keys()];
    this.#before = all.map((label) => all.filter((previous) => mayFollow(previous, label)));
  }

  typeOf(label: number): string {
    return label === 0 ? OUTSIDE : this.types[typeIndexOf(label)];
  }

  nameOf(label: number): string {
    return label === 0 ? OUTSIDE : `${ROLES[roleOf(label)]}-${this.typeOf(label)}`;
  }

  encode(mentions: readonly Mention[], length: number): Int32Array {
    const labels = new Int32Array(length);
    for (const { start, end, type } of mentions) {
      const first = 1 + ROLES.length * this.types.indexOf(type);
      labels.fill(first + INSIDE, start, end);
      labels[start] = first + BEGIN;
      labels[end - 1] = first + (end - start === 1 ? SINGLE : END);
    }
    return labels;
  }

  /** The entities of a legal sequence. */
  mentions(labels: Int32Array): Mention[] {
    const mentions: Mention[] = [];
    for (let i = 0, start = 0; i < labels.length; i++) {
      if (labels[i] === 0) continue;
      if (!continues(labels[i])) start = i;
      if (!leavesOpen(labels[i])) {
        mentions.push({ start, end: i + 1, type: this.typeOf(labels[i]) });
      }
    }
    return mentions;
  }

  /**
   * The most probable legal sequence for one sentence's probabilities, [tokens, labels].
   * `transitions` are a CRF's.
   */
  decode(probabilities: Float32Array, transitions?: Float32Array): Int32Array {
    const { count } = this;
    const labels = new Int32Array(probabilities.length / count);
    for (let i = 0; i < labels.length; i++) labels[i] = argmax(probabilities, i * count, count);
    return isLegal(labels) && !transitions ? labels : this.#viterbi(probabilities, transitions);
  }

  #viterbi(probabilities: Float32Array, transitions?: Float32Array): Int32Array {
    const { count } = this;
    const cameFrom = new Int32Array(probabilities.length);
    let scores = new Float64Array(count).fill(-Infinity), next = new Float64Array(count);
    scores[0] = 0;
    let most = 0;
    /** The best label to come from. Its score is left in `most`. */
    const bestBefore = (label: number, links?: Float32Array): number => {
      let best = 0;
      most = -Infinity;
      for (const from of this.#before[label]) {
        const score = scores[from] + (links ? links[from * count + label] : 0);
        if (score <= most) continue;
        best = from;
        most = score;
      }
      return best;
    };
    for (let at = 0; at < probabilities.length; at += count) {
      for (let label = 0; label < count; label++) {
        cameFrom[at + label] = bestBefore(label, at === 0 ? undefined : transitions);
        next[label] = most + Math.log(Math.max(probabilities[at + label], floorOf(label)));
      }
      [scores, next] = [next, scores];
    }
    // A sentence may end with whatever O may follow.
    const labels = new Int32Array(probabilities.length / count);
    for (let i = labels.length - 1, label = bestBefore(0); i >= 0; i--) {
      labels[i] = label;
      label = cameFrom[i * count + label];
    }
    return labels;
  }
}

function mayFollow(previous: number, label: number): boolean {
  if (!continues(label)) return !leavesOpen(previous);
  return leavesOpen(previous) && beginOf(label) === beginOf(previous);
}

export function isLegal(labels: Int32Array): boolean {
  let previous = 0;
  for (const label of labels) {
    if (!mayFollow(previous, label)) return false;
    previous = label;
  }
  return mayFollow(previous, 0);
}

export function argmax(values: Float32Array, from: number, count: number): number {
  let best = 0;
  for (let i = 1; i < count; i++) if (values[from + i] > values[from + best]) best = i;
  return best;
}
