import type { Splitting } from "../splitting.ts";
import { wordSet } from "../word_set.ts";

const neverLast = wordSet("dhr mevr mw mr dr drs prof ir ing ds bijv bv o.a vs ca");

export const splitting: Splitting = {
  neverLast,
  leadingAbbreviations: neverLast.union(wordSet("gen kol lt mgr st jhr resp zgn incl excl nl")),
  abbreviations: wordSet(
    `enz etc mln mld co inc ltd corp jr sr feb febr mrt apr aug sep sept okt nov dec`,
  ),
  beforeNumber: wordSet("nr no art blz fig tel jan"),
  starters: wordSet(`aan al als bij daar daarna daarom dan dat de deze die dit door een en er het
    hier hij hun ik in maar met na naar nu om ook op over sinds tijdens toch toen
    tot uit van volgens voor wat we wij ze zij zijn zo`),
  dangling: wordSet(`, & ( [ / - aan als bij dat de den der die door een en het in met naar of om op
    over te ten ter tot uit van voor`),
};
