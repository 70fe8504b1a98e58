import type { WatchedName } from "../../mod.ts";
import { listed } from "../../src/names/vocabulary.ts";
import { Random } from "../../src/random.ts";

const GIVEN = listed(
  `James Mary John Sarah Robert Linda Michael Maria David Anna Ahmed Fatima Wei Carlos
  Elena Ivan Priya Tom Kate Omar`,
);
const FIRST_WORDS = listed("National First American Global United Bank Royal Pacific New City");
const TRADES = listed("Energy Holdings Bank Systems Foods Capital Shipping Health Motors Group");
const FORMS = listed("Ltd Inc. GmbH S.A. plc LLC");
const ONSETS = listed("b br ch d dr f g gr h k l m n p r s sh st t tr v w z");
const RHYMES = listed("a an ar e el en er i in is o ol on or u un");

/**
 * A watchlist of made-up people and firms, as long as wanted. Their first words are common ones, so
 * that real text often comes near them. A third have no type, and a tenth an alias.
 */
export function madeUpNames(length: number, seed = 1): WatchedName[] {
  const random = new Random(seed), pick = (items: string[]) => items[random.below(items.length)];
  const word = () => {
    const letters = [0, 1, 2].map(() => pick(ONSETS) + pick(RHYMES)).join("");
    return letters[0].toUpperCase() + letters.slice(1);
  };
  const shapes = [
    () => `${pick(GIVEN)} ${word()}`,
    () => `${word().toUpperCase()}, ${pick(GIVEN)} ${pick(GIVEN)}`,
    () => `${word()} ${pick(TRADES)} ${pick(FORMS)}`,
    () => `${pick(FIRST_WORDS)} ${word()} ${pick(TRADES)}`,
  ];
  return Array.from({ length }, (_, i) => ({
    id: String(i),
    name: shapes[i % 4](),
    type: i % 3 === 0 ? undefined : i % 4 < 2 ? "PER" : "ORG",
    aliases: i % 10 === 0 ? [word()] : undefined,
  }));
}
