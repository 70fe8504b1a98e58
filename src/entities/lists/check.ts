// What each entry of a watchlist is in the knowledge base, for its owner to review.

import type { Roles } from "../../document/roles.ts";
import { isOrdinary } from "../../names/ordinary.ts";
import { type WatchedName, watchedRows } from "../watchlist.ts";
import { readingsOf } from "./compile.ts";
import type { Row } from "./row.ts";
import { asPlace, idsOf, type Known, type ListKnowledge, NO_LINK } from "./row_ids.ts";

/** A namesake that is at least this likely is worth the owner's look. */
const MIN_RIVAL_CONFIDENCE = 0.15;
const MAX_RIVALS = 4;

export interface CheckedEntry {
  id: string;
  name: string;
  /** An `unknown` entry still matches by its names. */
  status: "linked" | "pinned" | "ambiguous" | "unknown";
  /** What it is taken for. */
  links: Known[];
  /** What else it may be. */
  namesakes: Known[];
  notes: string[];
}

export function checkEntries(
  list: WatchedName[],
  { roles, knowledge }: { roles?: Roles; knowledge?: ListKnowledge },
): CheckedEntry[] {
  const rows = watchedRows(list, roles, knowledge);
  return rows.map((row, i) => {
    const { name, parent } = list[i], readings = readingsOf(row), [[first]] = readings;
    const ids = idsOf(row, readings, knowledge);
    const meanings = row.role ? readings[0] : [...readings[0], asPlace(first)];
    const candidates = meanings.flatMap((each) => knowledge?.candidatesOf(each) ?? [])
      .filter(({ confidence }) => confidence >= MIN_RIVAL_CONFIDENCE)
      .sort((a, b) => b.confidence - a.confidence);
    const byId = new Map(candidates.map(({ id, link }) => [id, { id, link }]));
    const links = ids.flatMap((id) => byId.get(id) ?? knowledge?.byId(id) ?? []);
    const namesakes = row.link
      ? []
      : [...byId.values()].filter(({ id }) => !ids.includes(id)).slice(0, MAX_RIVALS);

    const notes = [];
    if (row.link && row.link !== NO_LINK && links.length === 0) {
      notes.push(`the knowledge base has no ${row.link}`);
    }
    if (parent && !row.parents) notes.push(`its parent "${parent}" is not on the list`);
    for (const [{ text, words }] of row.requires ? [] : readings) {
      if (words.length > 1 || !isOrdinary(words[0], "en")) continue;
      notes.push(`"${text}" is an ordinary word, so it counts only where the model finds a name`);
    }
    return { id: row.id, name, status: statusOf(row, links, namesakes), links, namesakes, notes };
  });
}

function statusOf(row: Row, links: Known[], namesakes: Known[]): CheckedEntry["status"] {
  if (row.link) return "pinned";
  if (links.length + namesakes.length > 1 || namesakes.length > 0) return "ambiguous";
  return links.length > 0 ? "linked" : "unknown";
}
