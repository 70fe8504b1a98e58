import type { Entity, Passage } from "../../src/document/document.ts";
import type { Doc } from "../../src/entities/doc.ts";
import { salienceFeatures } from "../../src/entities/salience.ts";
import { readLines } from "../../src/files/lines.ts";
import type { Tagger } from "../../src/tagger/tagger.ts";
import LABELS from "./companies.json" with { type: "json" };
import type { Scored } from "./regression.ts";

/** Where an item first names a company, in UTF-16 units, and 3 if it is about it or 1 if not. */
type Label = [start: number, end: number, score: number];

export interface Item {
  passages: Passage[];
  entities: Entity[];
  labels: Label[];
}

/** The items of Wikipedia's Current Events whose companies are model-labelled in `companies.json`. */
export async function readItems(path: string, set: string, tagger: Tagger): Promise<Item[]> {
  const bySet = LABELS as unknown as Record<string, Record<string, Label[]>>, items: Item[] = [];
  for await (const line of readLines(path)) {
    const { docId, text } = JSON.parse(line.text), labels = bySet[set][docId];
    if (!labels) continue;
    const { entities } = await tagger.tag(text);
    items.push({ passages: [{ seq: 0, text }], entities, labels });
  }
  return items;
}

/** Each has the most salient group with a mention that holds its name, or that its name holds. */
export function labelledCompanies({ passages: [{ text }], labels }: Item, doc: Doc): Scored[] {
  const features = salienceFeatures(doc);
  return labels.map(([start, end, score]) => {
    const isNamed = (entity: Entity) =>
      entity.text.includes(text.slice(start, end)) || (entity.start < end && start < entity.end);
    const found = doc.groups.flatMap(({ mentions, salience }, i) =>
      mentions.some((index) => isNamed(doc.entities[index]))
        ? [{ score, salience, first: mentions[0], features: features[i] }]
        : []
    );
    return found.sort((a, b) => b.salience - a.salience)[0] ?? { score, salience: 0, first: -1 };
  });
}
