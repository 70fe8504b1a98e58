// The world's legal forms of companies.

import { listed } from "./vocabulary.ts";

/**
 * Each row is one form: its usual abbreviation, then its other spellings without dots or spaces.
 * Writers confuse the forms of one family, so a difference within it counts for little.
 */
const FAMILIES = [
  `inc incorporated, corp corporation, co company comp cos companies, plc publiclimitedcompany,
   ltd limited pvtltd privatelimited pvtlimited privateltd pvt pteltd ptelimited pte ptyltd ptylimited
   pty proprietarylimited, llc limitedliabilitycompany, llp limitedliabilitypartnership,
   lp limitedpartnership, pllc, pbc, ulc, cic, dac, bhd berhad sdnbhd sendirianberhad,
   pcl publiccompanylimited, kk kabushikikaisha, fze fzco fzllc fzc dmcc, wll, saog saoc, qpsc qsc,
   bsc, kscp ksc, psc`,
  `jsc jointstockcompany ao, pjsc publicjointstockcompany pao, ojsc openjointstockcompany oao,
   cjsc closedjointstockcompany zao, ooo tov`,
  "ag aktiengesellschaft, se, kgaa",
  "gmbh mbh ggmbh gesellschaftmitbeschrankterhaftung, kg, ohg, ug, ev, eg",
  `sa societeanonyme sociedadanonima sociedadeanonima sadecv sabdecv sapidecv sab sau saa, sas, sca,
   sarl, sl slu sociedadlimitada, ltda limitada, sderl sderldecv, cie cia, eireli, lda`,
  "spa societaperazioni, srl",
  "nv naamlozevennootschap, bv beslotenvennootschap, bvba sprl, vof, vzw asbl",
  "ab aktiebolag publ, asa, as, aps, oyj, oy, ehf hf",
  "sro spolsro, spzoo, doo, dd, kft, zrt, nyrt, uab, ood eood, ltdsti",
  "tbk pt persero",
];

const FORMS = new Map<string, string>(), FAMILY_OF = new Map<string, number>();
FAMILIES.forEach((rows, family) => {
  for (const spellings of rows.split(",").map((row) => listed(row))) {
    FAMILY_OF.set(spellings[0], family);
    for (const spelling of spellings) FORMS.set(spelling, spellings[0]);
  }
});

/** The forms that may also stand before the name: `PJSC Gazprom`, `PT Astra`. */
const LEADING: ReadonlySet<string> = new Set(
  listed(`jsc pjsc ojsc cjsc oao pao zao ooo tov pt llc uab
  jointstockcompany publicjointstockcompany openjointstockcompany closedjointstockcompany
  limitedliabilitycompany`),
);

/** `S. de R.L. de C.V.` with a space after each dot. */
const MAX_FORM_WORDS = 7;

/** A legal form, and the number of words that it takes. */
export interface LegalForm {
  form: string;
  length: number;
}

/** The longest form that ends at `end` and leaves the word at `start`. */
export function formBefore(words: string[], start: number, end: number): LegalForm | undefined {
  let found: LegalForm | undefined, joined = "";
  for (let length = 1; length <= MAX_FORM_WORDS && end - length > start; length++) {
    joined = words[end - length] + joined;
    const form = FORMS.get(joined);
    if (form) found = { form, length };
  }
  return found;
}

/** The longest form at the start that leaves a word. */
export function leadingForm(words: string[]): LegalForm | undefined {
  let found: LegalForm | undefined, joined = "";
  for (let length = 1; length <= 4 && length < words.length; length++) {
    joined += words[length - 1];
    if (LEADING.has(joined)) found = { form: FORMS.get(joined)!, length };
  }
  return found;
}

/** Whether one company may be written with either form. */
export function areRelatedForms(a: string, b: string): boolean {
  // Translators write these for the Russian forms, which are the second family.
  const isGeneric = (form: string) => form === "llc" || form === "ltd";
  const [first, second] = [FAMILY_OF.get(a), FAMILY_OF.get(b)];
  return first === second || isGeneric(a) && second === 1 || isGeneric(b) && first === 1;
}
