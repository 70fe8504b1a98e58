import type { Splitting } from "../splitting.ts";
import { wordSet } from "../word_set.ts";

const neverLast = wordSet("sig sigg dott prof avv ing mons cfr vs dr");

export const splitting: Splitting = {
  neverLast,
  leadingAbbreviations: neverLast.union(wordSet("on sen gen col arch rag geom cav pres ss")),
  abbreviations: wordSet("ecc etc spa srl inc ltd corp jr genn febbr sett ott nov dic"),
  beforeNumber: wordSet("art artt vol pag pagg cap tel nr"),
  starters: wordSet(`a al alla anche che ci come con così da dal dalla dopo durante e è egli fra gli
    i il in infatti inoltre intanto la le lo ma mentre nel nella noi non nonostante
    oggi ora per poi quando questa queste questi questo se secondo si sono su sul
    tra tuttavia un una uno`),
  dangling: wordSet(`, & ( [ / - a ad al alla che con da dal dalla degli dei del della delle di e ed
    gli i il in la le lo nel nella o per su sul tra un una`),
  elisions: wordSet(
    "c d l m n s t v un all coll dall dell nell sull agl dagl degl negl quell quest anch com cos dov nessun senz tutt mezz",
  ),
};
