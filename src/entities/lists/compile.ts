// A user's list, compiled: its rows, under every key by which a mention may find them.

import { createHash } from "node:crypto";
import { familyKey, safeKeys } from "../../names/keys.ts";
import type { ParsedName } from "../../names/parsed_name.ts";
import { type Name, nameOf } from "../names.ts";
import type { Row } from "./row.ts";
import { ownIdsOf } from "./row_ids.ts";
import { hashOf, SharedIndexBuilder } from "./shared_index.ts";

/** Plain data and shared memory, since it is sent to each Worker. */
export interface CompiledList {
  /** A `SharedIndex` of `Row`s. */
  index: SharedArrayBuffer;
  checksum: string;
}

/** Keys of the index beside those of `safeKeys`. */
export const Keys = {
  id: (id: string): number => hashOf(id, hashOf("id ")),
  symbol: (symbol: string): number => hashOf(symbol, hashOf("symbol ")),
  family: (name: ParsedName): number => hashOf(familyKey(name), hashOf("family ")),
  personWord: (word: string): number => hashOf(word, hashOf("person ")),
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

/** The keys of a name. One word has too few consonants to be told by them alone. */
export function keysOf(name: ParsedName, keys: (name: ParsedName) => string[]): number[] {
  const whole = name.main.length > 1 ? name : { ...name, role: "other" as const };
  return keys(whole).map((key) => hashOf(key));
}

/**
 * `idsOf` gives what a row is in the knowledge base. It may leave out a row that only spells an
 * entry's name another way, since a group's link finds that by the entry's name.
 */
export function compileRows(
  rows: Row[],
  idsOf: (row: Row, readings: Name[][]) => string[] = () => [],
): CompiledList {
  const builder = new SharedIndexBuilder<Row>(), flags = new Set<number>();
  rows.forEach((row, i) => {
    const readings = readingsOf(row), keys = new Set<number>();
    for (const { parsed, words: written } of readings.flat()) {
      for (const key of keysOf(parsed, safeKeys)) keys.add(key);
      if (parsed.given.length > 0) keys.add(Keys.family(parsed));
      for (const word of parsed.role === "person" ? parsed.main : []) {
        flags.add(Keys.personWord(word));
      }
      for (const words of [written, ...spellingsOf(parsed)]) {
        let [whole, start] = [Keys.words, Keys.start];
        words.forEach((word, at) => {
          whole = hashOf(word, whole);
          if (at < words.length - 1) flags.add(start = hashOf(word, start));
        });
        keys.add(whole);
      }
    }
    for (const id of [...ownIdsOf(row), ...idsOf(row, readings)]) keys.add(Keys.id(id));
    for (const symbol of row.symbols ?? []) keys.add(Keys.symbol(symbol));
    for (const key of keys) builder.add(key, i);
  });
  // These keys only say that some row has them.
  for (const flag of flags) builder.add(flag, 0);
  const index = builder.build(rows);
  const checksum = createHash("sha256").update(new Uint8Array(index).slice()).digest("hex");
  return { index, checksum };
}

/** The words to seek in the text itself. */
function spellingsOf({ words, role, given, family, tradingName, main }: ParsedName): string[][] {
  if (role === "person") return given.length > 1 ? [words, [given[0], ...family]] : [words];
  return tradingName < main.length ? [words, main.slice(0, tradingName)] : [words];
}
