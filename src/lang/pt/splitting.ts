import type { Splitting } from "../splitting.ts";
import { wordSet } from "../word_set.ts";

const neverLast = wordSet("sr sra srta srs dr dra prof profa vs");

export const splitting: Splitting = {
  neverLast,
  leadingAbbreviations: neverLast.union(
    wordSet("eng gen cel ten dep sen gov pres pe exmo sto sta av"),
  ),
  abbreviations: wordSet("etc cia ltda lda inc corp jr fev abr ago nov"),
  beforeNumber: wordSet("no art vol pág págs cap tel jan"),
  starters: wordSet(
    `a agora ainda além antes ao apesar após as assim até com como da de depois desde
    do durante e é ela ele eles em entre essa esse esta este hoje isso já mas na não
    nas no nos o ontem os para pela pelo por quando se segundo sem seu sua também um
    uma`,
  ),
  dangling: wordSet(`, & ( [ / - a à ao aos as às com da das de do dos e em entre na nas no nos o os
    ou para pela pelo por que se seu sua um uma`),
};
