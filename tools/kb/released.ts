// A name that the first release linked goes on leading to the same id, though the tables may have a
// better-known record of that firm, or its brand and its listing may be two entries.

import { Form } from "../../src/knowledge/entry.ts";
import { keyOf, trimmed, wordsOf } from "../../src/knowledge/name_key.ts";
import { differ, qualifierOf, type SourceRecord } from "./same_record.ts";

/** The ranks from which that release linked a name of one word, and a longer one. */
const [LINKED_WORD, LINKED_NAME] = [5.4, 3.2];
/** What a rival of the same name is left short of the released entry's rank. */
const DEMOTION = 2.5;

const key = (name: string) => keyOf(trimmed(wordsOf(name)));
const isFull = (form: Form) => form <= Form.alias || form === Form.acronym;

export function keepReleasedNames(entries: SourceRecord[]): SourceRecord[] {
  const owners = new Map<string, SourceRecord>();
  for (const entry of entries) {
    if (!entry.released) continue;
    const { name, rank } = entry.released, own = key(name);
    const isLinked = rank >= (own.includes(" ") ? LINKED_NAME : LINKED_WORD);
    if (isLinked && rank > (owners.get(own)?.released?.rank ?? 0)) owners.set(own, entry);
  }
  return entries.filter((entry) => {
    // Only a firm, or what may be one, is taken for a second record of the owner.
    const mayBeFirm = entry.kind === "company" ||
      entry.kind === "organisation" && !entry.description;
    if (!mayBeFirm || entry.isWritten) return true;
    const isOthers = (name: string) => (owners.get(key(name)) ?? entry) !== entry;
    entry.names = entry.names!.filter(([name, form, language]) =>
      language || !isFull(form) || !isOthers(name)
    );
    if (!isOthers(entry.name)) return true;

    const owner = owners.get(key(entry.name))!;
    const isTwin = !qualifierOf(entry) && !differ(owner, entry, "wikidata") &&
      (entry.wikipedia || !differ(owner, entry, "country") || entry.name.includes(" "));
    if (isTwin) {
      owner.rank = Math.max(owner.rank, entry.rank);
      if (!owner.wikipedia) [owner.wikipedia, entry.wikipedia] = [entry.wikipedia, undefined];
      owner.description ??= entry.description;
      if (!entry.released && !entry.wikidata) {
        owner.ticker ??= entry.ticker;
        owner.names!.push(...entry.names);
        return false;
      }
    }
    if (!differ(owner, entry, "country") || isTwin) {
      owner.rank = Math.max(owner.rank, entry.rank);
      entry.rank = Math.min(entry.rank, owner.rank - DEMOTION);
    }
    return true;
  });
}
