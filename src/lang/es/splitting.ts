import type { Splitting } from "../splitting.ts";
import { wordSet } from "../word_set.ts";

const neverLast = wordSet("sr sra srta sres dr dra dña prof vs");

export const splitting: Splitting = {
  neverLast,
  leadingAbbreviations: neverLast.union(
    wordSet(`lic ing arq gral cnel tte mons excmo pdte sto sta av avda ee aprox`),
  ),
  abbreviations: wordSet(
    `etc uu ee.uu cía ltda inc corp jr ud uds ene feb abr ago sep sept oct nov dic`,
  ),
  beforeNumber: wordSet("no núm art vol pág págs cap tel"),
  starters: wordSet(`a además ahora al algunos ante así aunque como con cuando de del desde después
    durante el él ella ellos en entre es esa ese esta estas este esto estos hasta
    hay hoy la las lo los mientras no para pero por se según si sin sobre su sus
    también todo tras un una y ya`),
  dangling: wordSet(
    `, & ( [ / - a al con de del e el en entre la las los o para por que se su sus un
    una y`,
  ),
  invertedMarks: true,
};
