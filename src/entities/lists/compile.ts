// A user's list, compiled: its rows, under every key by which a mention may find them.

import { createHash } from "node:crypto";
import { familyKey, indexKeys } from "../../names/keys.ts";
import type { ParsedName } from "../../names/parsed_name.ts";
import { type Name, nameOf } from "../names.ts";
import type { Row } from "./row.ts";
import { idsOf, type ListKnowledge, ownIdsOf } from "./row_ids.ts";
import { hashOf, SharedIndexBuilder } from "./shared_index.ts";

/** Plain data and shared memory, since it is sent to each Worker. */
export interface CompiledList {
  /** A `SharedIndex` of `Row`s. */
  index: SharedArrayBuffer;
  checksum: string;
}

/** Keys of the index beside those of `indexKeys`. */
export const Keys = {
  id: (id: string): number => hashOf(id, hashOf("id ")),
  symbol: (symbol: string): number => hashOf(symbol, hashOf("symbol ")),
  family: (name: ParsedName): number => hashOf(familyKey(name), hashOf("family ")),
  /** Goes on with a name's words, joined. */
  words: hashOf("words "),
  /** Goes on with the first words of a longer name, joined. */
  start: hashOf("start "),
};

/** Each of a row's names as it may be meant: with no type, as an organisation's and a person's. */
export function readingsOf({ names, role }: Row): Name[][] {
  return names.map((text) => {
    if (role) return [nameOf(text, "", role)];
    const other = nameOf(text, "", "organisation");
    const isPerson = !/[\d&]/.test(text) && (other.parsed.legalForm?.length ?? 0) < 3;
    return isPerson ? [other, nameOf(text, "", "person")] : [other];
  });
}

export function compileRows(rows: Row[], knowledge?: ListKnowledge): CompiledList {
  const builder = new SharedIndexBuilder<Row>(), starts = new Set<number>();
  rows.forEach((row, i) => {
    const readings = readingsOf(row), keys = new Set<number>();
    for (const { parsed, words: written } of readings.flat()) {
      for (const key of indexKeys(parsed)) keys.add(hashOf(key));
      if (parsed.given.length > 0) keys.add(Keys.family(parsed));
      for (const words of [written, ...spellingsOf(parsed)]) {
        let [whole, start] = [Keys.words, Keys.start];
        words.forEach((word, at) => {
          whole = hashOf(word, whole);
          if (at < words.length - 1) starts.add(start = hashOf(word, start));
        });
        keys.add(whole);
      }
    }
    for (const id of [...ownIdsOf(row), ...idsOf(row, readings, knowledge)]) keys.add(Keys.id(id));
    for (const symbol of row.symbols ?? []) keys.add(Keys.symbol(symbol));
    for (const key of keys) builder.add(key, i);
  });
  for (const start of starts) builder.add(start, 0);
  const index = builder.build(rows);
  const checksum = createHash("sha256").update(new Uint8Array(index).slice()).digest("hex");
  return { index, checksum };
}

/** The words to seek in the text itself. */
function spellingsOf({ words, role, given, family, tradingName, main }: ParsedName): string[][] {
  if (role === "person") return given.length > 1 ? [words, [given[0], ...family]] : [words];
  return tradingName < main.length ? [words, main.slice(0, tradingName)] : [words];
}
