import type { Roles } from "../../document/roles.ts";
import type { StoredKnowledge } from "../../knowledge/folder.ts";
import { KnowledgeBase } from "../../knowledge/knowledge_base.ts";
import type { NameList } from "../gazetteer.ts";
import { Linker } from "../links.ts";
import type { Name } from "../name.ts";
import { type WatchedName, watchedRows } from "../watchlist.ts";
import { type CompiledList, compileRows } from "./compile.ts";
import { listedRows } from "./listed_names.ts";
import type { Row } from "./row.ts";
import { idsOf } from "./row_ids.ts";

/** The user's lists as the stages take them. */
export interface CompiledLists {
  watchIndex?: CompiledList;
  nameIndex?: CompiledList;
}

/** Indexes the user's lists, once for all Workers and models. */
export function compileLists(
  { watch, names }: { watch?: WatchedName[]; names?: NameList },
  { roles, knowledge }: { roles?: Roles; knowledge?: StoredKnowledge },
): CompiledLists {
  const kb = watch && knowledge && new KnowledgeBase(knowledge), linker = kb && new Linker(kb);
  // The linker's search by spelling would take most of the time.
  const idsIfListed = (row: Row, readings: Name[][]) =>
    row.link || row.symbols || readings.flat().some(({ key }) => kb?.find(key).length)
      ? idsOf(row, readings, linker)
      : [];
  return {
    watchIndex: watch && compileRows(watchedRows(watch, roles, linker), idsIfListed),
    nameIndex: names?.names?.length ? compileRows(listedRows(names.names, roles)) : undefined,
  };
}
