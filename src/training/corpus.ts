import type { SentenceContext } from "../labelling/context.ts";
import type { Mention } from "../network/labels.ts";
import { TokenTable } from "../labelling/tokens.ts";

export interface LabelledSentence {
  /** Normalised word forms. */
  forms: string[];
  mentions: Mention[];
  /** The types of gold spans that do not fit the tokens. No tagger can find them, yet they count. */
  misfits?: string[];
  /** Its contextual features, for a model that reads them. */
  context?: SentenceContext;
}

export type LabelledDocument = LabelledSentence[];

export function tableOf(documents: readonly LabelledDocument[]): TokenTable {
  const contexts = documents.flat().flatMap(({ context }) => context ?? []);
  return new TokenTable(
    documents.map((document) => document.map(({ forms }) => forms)),
    contexts.length > 0 ? contexts : undefined,
  );
}

export function countTokens(documents: readonly LabelledDocument[]): number {
  return documents.flat().reduce((count, { forms }) => count + forms.length, 0);
}

export function typesOf(documents: readonly LabelledDocument[]): string[] {
  const types = documents.flat().flatMap(({ mentions }) => mentions.map(({ type }) => type));
  return [...new Set(types)].sort();
}

export function inChunks<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from(
    { length: Math.ceil(items.length / size) },
    (_, i) => items.slice(i * size, (i + 1) * size),
  );
}
