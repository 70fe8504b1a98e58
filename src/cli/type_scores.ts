// What `train` says about each type at the end. A good overall F1 can hide a rare type's 0.
import { ARTICLE_TOKENS, type Drift } from "../training/rehearsal/prepare.ts";
import type { TypeReport } from "../training/train.ts";

const LEARNT_FROM_F1 = 40;
/** A fall from the base model's F1 that is worth a warning, on at least so many entities. */
const [NOTABLE_FALL, ENOUGH_ENTITIES] = [15, 20];

export function typeTable(types: TypeReport[]): string[] {
  const width = Math.max(4, ...types.map(({ type }) => type.length));
  const row = (name: string, cells: (string | number)[]) =>
    name.padEnd(width) + cells.map((cell) => String(cell).padStart(11)).join("");
  const hasBase = types.some(({ baseF1 }) => baseF1 !== undefined);
  return [
    row("Type", ["Training", "Dev", "precision", "recall", "F1", ...hasBase ? ["base's F1"] : []]),
    ...types.map(({ type, examples, dev: { gold, precision, recall, f1 }, baseF1 }) => {
      const scores = [precision, recall, f1, ...hasBase ? [baseF1] : []]
        .map((score) => gold === 0 || score === undefined ? "-" : score.toFixed(2));
      return row(type, [examples, gold, ...scores]);
    }),
  ];
}

export function driftLines(drift?: Drift): string[] {
  if (!drift) return [];
  return [
    `On ordinary news that it did not rehearse, the old types agree with the base at F1 ${
      drift.agreement.toFixed(1)
    }`,
    ...drift.rates.map(([type, rate]) =>
      `There it finds ${rate.toFixed(2)} ${type} in ${ARTICLE_TOKENS} tokens, or about an article`
    ),
  ];
}

export function typeWarnings(types: TypeReport[]): string[] {
  return types.flatMap(({ type, examples, dev: { gold, correct, f1 }, baseF1 }) => {
    if (baseF1 !== undefined) {
      return gold >= ENOUGH_ENTITIES && baseF1 - f1 >= NOTABLE_FALL
        ? `${type} fell from F1 ${baseF1.toFixed(0)} to ${f1.toFixed(0)}. ` +
          `Check that the text labels every ${type}, or lower draft.learningRate`
        : [];
    }
    if (gold === 0) return `the dev text has no ${type}, so nothing shows whether it was learnt`;
    if (f1 >= LEARNT_FROM_F1) return [];
    return `${type} was not learnt: ${correct} of its ${gold} dev entities were found, for F1 ` +
      `${f1.toFixed(0)}. ` + (examples === 0
        ? "The training text has none"
        : `Label more than these ${examples}, and every mention in each document`);
  }).map((warning) => `docl: warning: ${warning}`);
}
