import type { Mention } from "../network/labels.ts";

export interface Counts {
  gold: number;
  found: number;
  correct: number;
}

/** In percent, as conlleval prints them. */
export interface Score extends Counts {
  precision: number;
  recall: number;
  f1: number;
}

export function scoreOf({ gold, found, correct }: Counts): Score {
  const percent = (part: number, whole: number) => whole === 0 ? 0 : 100 * part / whole;
  return {
    precision: percent(correct, found),
    recall: percent(correct, gold),
    f1: percent(2 * correct, gold + found),
    gold,
    found,
    correct,
  };
}

export function sumCounts(all: Iterable<Counts>): Counts {
  const sum = { gold: 0, found: 0, correct: 0 };
  for (const { gold, found, correct } of all) {
    sum.gold += gold;
    sum.found += found;
    sum.correct += correct;
  }
  return sum;
}

/** A test of whether a mention has the span and the type of one of `mentions`. */
export function isAmong(mentions: readonly Mention[]): (mention: Mention) => boolean {
  const byStart = new Map(mentions.map((mention) => [mention.start, mention]));
  return ({ start, end, type }) =>
    byStart.get(start)?.end === end && byStart.get(start)?.type === type;
}

/** Counts exact matches of span and type, sentence by sentence. */
export class Scorer {
  readonly #byType = new Map<string, Counts>();

  add(gold: { mentions: readonly Mention[]; misfits?: string[] }, found: readonly Mention[]): void {
    for (const type of gold.misfits ?? []) this.#countsOf(type).gold++;
    for (const { type } of gold.mentions) this.#countsOf(type).gold++;
    const isGold = isAmong(gold.mentions);
    for (const mention of found) {
      const counts = this.#countsOf(mention.type);
      counts.found++;
      if (isGold(mention)) counts.correct++;
    }
  }

  get overall(): Score {
    return scoreOf(sumCounts(this.#byType.values()));
  }

  get byType(): Record<string, Score> {
    const types = [...this.#byType.keys()].sort();
    return Object.fromEntries(types.map((type) => [type, scoreOf(this.#countsOf(type))]));
  }

  #countsOf(type: string): Counts {
    if (!this.#byType.has(type)) this.#byType.set(type, { gold: 0, found: 0, correct: 0 });
    return this.#byType.get(type)!;
  }
}
