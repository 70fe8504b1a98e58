// What a row of a user's list is in the knowledge base.

import { unescape } from "node:querystring";
import type { Link } from "../../document/group.ts";
import { UsageError } from "../../errors.ts";
import { nameIdOf, parseName } from "../../names/parse.ts";
import type { Name } from "../name.ts";
import type { Row } from "./row.ts";

/** The `link` of a row that is nothing in the knowledge base, whatever namesakes that has. */
export const NO_LINK = "none";

/** An entry of a knowledge base. */
export interface Known {
  id: string;
  link: Omit<Link, "confidence">;
}

/** What a list asks of a knowledge base. */
export interface ListKnowledge {
  /** The id of what a name means with no document around it, if that is clear. */
  idOf(name: Name): string | undefined;
  /** What a name may mean, the likeliest first. */
  candidatesOf(name: Name): (Known & { confidence: number })[];
  byId(id: string): Known | undefined;
  byTicker(symbol: string): Known | undefined;
}

/** `readings` are those of `readingsOf`. With no type, a row may be both a place and its team. */
export function idsOf(row: Row, readings: Name[][], knowledge?: ListKnowledge): string[] {
  if (row.link) return row.link === NO_LINK ? [] : [knowledge?.byId(row.link)?.id ?? row.link];
  if (!knowledge) return [];
  const byTicker = row.symbols && companyOf(row.symbols, readings[0][0], knowledge);
  if (byTicker) return [byTicker];
  // Only the first that is known: a later alias may be a nickname that means something else too.
  for (const [name, person] of readings) {
    const ids = [knowledge.idOf(name)];
    if (!row.role && !name.parsed.legalForm) ids.push(knowledge.idOf(asPlace(name)));
    // `Tesla` is the company, and so not the inventor.
    if (person && (person.words.length > 1 || !ids.some(Boolean))) ids.push(knowledge.idOf(person));
    const found = ids.filter((id) => id !== undefined);
    if (found.length > 0) return [...new Set(found)];
  }
  return [];
}

/** The same words as a place's, at less cost than reading them again. */
export function asPlace(name: Name): Name {
  return { ...name, role: "place", cache: [] };
}

/** Exchanges reuse each other's symbols, so the name has to fit too. */
function companyOf(symbols: string[], name: Name, knowledge: ListKnowledge): string | undefined {
  for (const symbol of symbols) {
    const company = knowledge.byTicker(symbol);
    if (!company) continue;
    const [first] = parseName(company.link.name, "organisation").words;
    const fits = name.text === symbol || first === name.parsed.words[0] ||
      knowledge.candidatesOf(name).some(({ id }) => id === company.id);
    if (fits) return company.id;
  }
}

/** A row's id, where groups may have it. A `name:` id also stands for its name's normal form. */
export function ownIdsOf({ id }: Row): string[] {
  if (!id.startsWith("name:")) return id.includes(":") ? [id] : [];
  const text = id.slice("name:".length).replaceAll("-", " ");
  const normal = (["person", "organisation"] as const).map((role) =>
    nameIdOf(parseName(text, role))
  );
  // `name:general-mills` is not everyone who is called Mills.
  return [id, ...normal.filter((each, i) => i > 0 || each.includes("-"))];
}

/** `wikidata:Q30` for `Q30` or its address, and `wikipedia:Title` for an English article's. */
export function linkIdOf(link: string, name: string): string {
  if (/^none$/i.test(link)) return NO_LINK;
  const item = /^(?:wikidata:|https?:\/\/(?:www\.)?wikidata\.org\/\w+\/)?Q(\d+)$/i.exec(link);
  if (item) return `wikidata:Q${item[1]}`;
  const title = /^https?:\/\/en\.(?:m\.)?wikipedia\.org\/wiki\/([^#?]+)/.exec(link)?.[1];
  if (title) return `wikipedia:${unescape(title)}`;
  if (/^\w+:(?!\/\/)\S/.test(link)) return link.replaceAll(" ", "_");
  throw new UsageError(
    `the link of "${name}" is "${link.slice(0, 80)}", which is no id such as wikidata:Q312; ` +
      "docl kb search NAME looks one up",
  );
}
