import type { Splitting } from "../splitting.ts";
import { wordSet } from "../word_set.ts";

const neverLast = wordSet("mm mme mmes mlle mlles dr pr mgr cf vs c.-à-d");

export const splitting: Splitting = {
  neverLast,
  leadingAbbreviations: neverLast.union(wordSet("gén col lt cdt prof sén dép env av bd")),
  abbreviations: wordSet(
    `etc cie st ste sté inc ltd corp jr janv févr fév avr juil oct nov déc apr éd dir
    hab`,
  ),
  beforeNumber: wordSet("no art vol pp fig chap tél"),
  starters: wordSet(`a à après au aujourd'hui aux avant avec ce cela celle celui cependant ces cet
    cette chaque comme dans de depuis des deux du elle elles en enfin entre et il
    ils je la le les leur lors mais malgré même nous on or par parmi pendant plus
    plusieurs pour pourtant quand que sa sans selon ses si son sur tous tout
    toutefois un une vous`),
  dangling: wordSet(
    `, & ( [ / - à au aux avec ce ces cette dans de des du en entre et la le les leur
    ou par pour que qui sa ses son sur un une`,
  ),
  elisions: wordSet("c d j l m n s t qu jusqu lorsqu puisqu quoiqu"),
  spacedQuotes: true,
};
