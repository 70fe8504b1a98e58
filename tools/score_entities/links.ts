// Scores the links of people and organisations.

import type { Entity } from "../../src/document/document.ts";
import type { Link } from "../../src/document/group.ts";
import type { Doc } from "../../src/entities/doc.ts";
import { keyOf, trimmed, wordsOf } from "../../src/knowledge/name_key.ts";
import type { Article, Gold } from "./corpus.ts";

/** A label, and what became of it. */
export interface Judged {
  gold: Gold;
  /** `person` or `organisation` counts towards accuracy. Any other counts only if it is wrongly linked. */
  kind: string;
  /** The index of the entity on it, if the model found one. */
  index?: number;
  link?: Link;
  isRight: boolean;
}

const NAMED_KINDS = ["person", "organisation", "company"];
const bare = (title: string) => keyOf(trimmed(wordsOf(title.replace(/ \(.*\)$/, ""))));

/** By Wikidata id where both have one, else by title, and else by name. */
export function isSame(gold: Gold, link: Omit<Link, "confidence">): boolean {
  if (gold.wikidata && link.wikidata) return gold.wikidata === link.wikidata;
  if (gold.wikipedia && link.wikipedia) {
    return gold.wikipedia === link.wikipedia ||
      !gold.wikipedia.endsWith(")") && !link.wikipedia.endsWith(")") &&
        bare(gold.wikipedia) === bare(link.wikipedia);
  }
  const name = gold.wikipedia ?? gold.name;
  return name !== undefined && bare(name) === bare(link.wikipedia ?? link.name);
}

/** Labels that say their kind are matched by overlap, and others by exact borders. */
export function isOn({ start, end, kind }: Gold, entity: Entity): boolean {
  return kind
    ? entity.start < end && start < entity.end
    : entity.start === start && entity.end === end;
}

/** A label that does not say its kind has the one that the model gave. */
export function judge({ gold }: Article, { entities, names, groups }: Doc): Judged[] {
  const links: (Link | undefined)[] = [];
  for (const { mentions, link } of groups) for (const index of mentions) links[index] = link;
  return gold.map((label) => {
    const on = [...entities.keys()].filter((i) => isOn(label, entities[i]));
    const index = on.find((i) => links[i] && isSame(label, links[i])) ?? on.find((i) => links[i]) ??
      on.at(0);
    const link = links[index ?? -1], kind = label.kind ?? names[index ?? -1]?.role;
    return { gold: label, kind, index, link, isRight: link !== undefined && isSame(label, link) };
  });
}

/** The links that precision is of: those on a person or an organisation, and those to one. */
export function given(all: Judged[]): Judged[] {
  return all.filter(({ kind, link, gold }) =>
    link && (NAMED_KINDS.includes(kind) || NAMED_KINDS.includes(link.kind)) &&
    // A label that has only an id cannot judge an entry that has none.
    (link.wikidata || !gold.wikidata || gold.name)
  );
}

export const shareRight = (some: Judged[]): number =>
  some.filter(({ isRight }) => isRight).length / some.length;

/** The mean gap between confidence and the share that is right, over ten bands of confidence. */
export function calibrationError(links: Judged[]): number {
  const named = links.filter(({ link }) => NAMED_KINDS.includes(link!.kind));
  const bands = Map.groupBy(named, ({ link }) => Math.floor(10 * link!.confidence)).values();
  const gap = (band: Judged[]) =>
    band.reduce((sum, { link, isRight }) => sum + link!.confidence - Number(isRight), 0);
  return bands.reduce((sum, band) => sum + Math.abs(gap(band)), 0) / named.length;
}
