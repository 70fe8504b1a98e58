// Takes apart the name of an organisation, or of anything else that is not a person.

import type { Role } from "../document/roles.ts";
import { formBefore, leadingForm } from "./legal_forms.ts";
import type { ParsedName } from "./parsed_name.ts";
import { AND, listed, localWords, PREPOSITIONS, SMALL_WORDS } from "./vocabulary.ts";
import { wordsOf } from "./words.ts";

/** A word, then how registers shorten it and how others spell it. */
const SHORTENED =
  `international intl internatl, national natl, association assn assoc, brothers bros,
  company co comp, corporation corp, department dept, university univ, institute inst, government govt,
  group grp, holdings holding hldgs hldg, manufacturing mfg, management mgmt mgt,
  services service svcs svc, systems sys, technologies technology tech, industries inds ind,
  laboratories laboratory labs lab, pharmaceuticals pharmaceutical pharma pharms, financial finl,
  engineering engg engr, development dev devt, investments investment invt invts, insurance ins,
  communications communication comms, enterprises enterprise entpr, products prods, properties ppty pptys,
  resources res, construction constr, equipment equip, chemicals chemical chem, electric elec,
  trading trdg, bank bk, partners ptnrs, solutions solns, motors motor, hospital hosp, saint st,
  mount mt, fort ft, organization organisation org, program programme, defense defence,
  center centre ctr, labor labour`;

const IN_FULL = new Map(
  SHORTENED.split(",").map((row) => listed(row)).flatMap(([full, ...others]) =>
    others.map((other) => [other, full] as const)
  ),
);

/** Last words that say only that it is the parent of its kind. */
const GROUP_WORDS: ReadonlySet<string> = new Set(
  listed("group holdings groupe gruppe grupo gruppo groep"),
);
/** Last words that name a trade, and that the press leaves out. */
const TRADES: ReadonlySet<string> = new Set(listed(`motors airlines airways industries systems
  technologies international worldwide global enterprises communications electronics pharmaceuticals
  laboratories platforms brands stores solutions software networks`));
/** Left out too, but what is left is as often a town or an adjective. */
export const SIDES: ReadonlySet<string> = new Set(listed("fc afc cf party"));

const BRACKETS = / \(([^()]{1,60})\)/;

export function parseOrganisation(text: string, role: Role, language?: string): ParsedName {
  let words = wordsOf(text), legalForm: string | undefined;
  // The capital of `Le Monde` shows that its article belongs to it.
  if (
    words.length > 1 && localWords(language).articles.has(words[0]) && text.startsWith(words[0])
  ) {
    words = words.slice(1);
  }
  if (role === "organisation" && words.length > 1) [words, legalForm] = withoutLegalForm(words);

  const carrying = words.length > 1 ? words.filter((word) => !isSmall(word)) : words;
  const main = carrying.length === 0 || words.length === 1
    ? words
    : carrying.map((word) => IN_FULL.get(word) ?? word);
  let tradingName = main.length, stem = main.length;
  if (role === "organisation" && main.length > 1) {
    const aside = BRACKETS.exec(text);
    const at = aside ? main.lastIndexOf(wordsOf(aside[1])[0]) : -1;
    if (at > 0 && at + wordsOf(aside![1]).length >= main.length) tradingName = at;
    while (tradingName > 1 && GROUP_WORDS.has(main[tradingName - 1])) tradingName--;
    stem = tradingName;
    while (stem > 1 && (TRADES.has(main[stem - 1]) || SIDES.has(main[stem - 1]))) stem--;
  }
  return { role, words, main, given: [], family: [], titles: [], legalForm, stem, tradingName };
}

/** A letter may be an article somewhere, but in a name it is more often an initial. */
function isSmall(word: string): boolean {
  return word.length > 1 && SMALL_WORDS.has(word);
}

/** Of several forms, as in `GmbH & Co. KG` or `Co., Ltd.`, the first that says something counts. */
function withoutLegalForm(words: string[]): [string[], string | undefined] {
  const leading = leadingForm(words), start = leading?.length ?? 0;
  let end = words.length, form = leading?.form;
  for (let found; (found = formBefore(words, start, end));) {
    // The `Bank of SA` has no legal form.
    if (PREPOSITIONS.has(words[end - found.length - 1]) && found.length === 1) break;
    end -= found.length;
    if (found.form !== "co" || !form) form = found.form;
    if (found.form === "co" && end - 1 > start && AND.has(words[end - 1])) end--;
  }
  return [form ? words.slice(start, end) : words, form];
}
