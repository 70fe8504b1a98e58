// What the user's own names do beyond being found as they are written.

import { type Role, roleOf, type Roles } from "../../document/roles.ts";
import { entityFrom } from "../added.ts";
import type { Doc, Stage } from "../doc.ts";
import type { ListedName } from "../gazetteer.ts";
import { type Name, NameReader } from "../names.ts";
import { holdsIn } from "./conditions.ts";
import { hasType, type Row } from "./row.ts";
import { CLOSE_SCORE, type RowFinder } from "./row_finder.ts";
import { linkIdOf, NO_LINK } from "./row_ids.ts";

export function listedRows(names: ListedName[], roles?: Roles): Row[] {
  const known = new Map<string, Role>();
  return names.map(({ text, type, link, requires, excludes }) => ({
    id: "",
    names: [text],
    type,
    role: known.get(type) ?? known.set(type, roleOf(type, roles)).get(type),
    link: link === undefined ? undefined : linkIdOf(link, text),
    requires: requires?.length ? requires : undefined,
    excludes: excludes?.length ? excludes : undefined,
  }));
}

/** Gives a listed name's type to the entities that write it another way. */
export function variantStage(rows: RowFinder, roles?: Roles): Stage {
  const reader = new NameReader(roles);
  return (doc) => {
    doc.entities = doc.entities.map((entity) => {
      const name = entity.source ? undefined : reader.read(entity.text, entity.type, doc.lang.code);
      // One word is too little to overrule the model with.
      const row = name && name.words.length > 1 ? rowFor(rows, doc, name, () => true) : undefined;
      return row && row.type !== entity.type
        ? entityFrom("names", { ...entity, type: row.type! })
        : entity;
    });
  };
}

/** Gives the groups of a pinned name its id and link, whatever the linker chose. */
export function pinStage(rows: RowFinder): Stage {
  return (doc) => {
    for (const group of doc.groups) {
      const { name } = group;
      const id = rowFor(rows, doc, name, (row) => row.link !== undefined && hasType(row, name))
        ?.link;
      if (!id) continue;
      const known = id === NO_LINK ? undefined : rows.knowledge?.byId(id);
      group.id = known?.id ?? (id === NO_LINK ? name.id : id);
      group.link = known && { ...known.link, confidence: 1 };
      group.via = undefined;
    }
  };
}

/** Of the rows for this article, one that requires words wins over one that does not, then the later. */
function rowFor(
  rows: RowFinder,
  doc: Doc,
  name: Name,
  fits: (row: Row) => boolean,
): Row | undefined {
  const hits = rows.hitsOf(name);
  if (hits.length === 0) return undefined;
  return hits.filter(({ score, open: { row } }) =>
    score >= CLOSE_SCORE && fits(row) && holdsIn(doc, row)
  )
    .sort((a, b) =>
      Number(!a.open.row.requires) - Number(!b.open.row.requires) || b.score - a.score ||
      b.open.index - a.open.index
    )[0]?.open.row;
}
