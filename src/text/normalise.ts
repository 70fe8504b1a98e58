/** What the model reads for an emoji, a bullet or a blank token. In news it is never in a name. */
export const NEUTRAL_FORM = "*";

const PRINTABLE_ASCII = /^[!-~]+$/;
/** With the letters of Latin-1. */
const NORMAL = /^[!-~À-ÖØ-öø-ÿ]+$/;

// NFKC would spell ™ as letters and glue them to the name before it, so such signs go first.
const UNREAD = /[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}\p{Cs}\p{White_Space}™℠®©]/gu;

// Unicode normalisation sorts each run of marks in quadratic time. No script stacks this many.
const EXCESS_MARKS = /(?<=[\p{M}\uff9e\uff9f]{8})[\p{M}\uff9e\uff9f]/gu;

const ASCII_FOR = new Map(
  Object.entries({
    "'": "‘’‚‛′‵ʼʻ´‹›",
    '"': "“”„‟″‶«»「」『』〝〞",
    "-": "‐‑‒–−⁃",
    "--": "—―⸺⸻",
    "/": "⁄∕",
    ".": "。।۔",
    ",": "、،",
    "?": "؟¿",
    "!": "¡",
    "(": "【〈《〔⟨",
    ")": "】〉》〕⟩",
  }).flatMap(([ascii, signs]) => Array.from(signs, (sign) => [sign, ascii] as const)),
);

const PUNCTUATION = new RegExp(`[${[...ASCII_FOR.keys()].join("")}]`, "g");
const CURRENCY = /\p{Sc}/gu;
const READABLE = /[\p{L}\p{N}!-~]/u;
const OTHER_SIGNS = /[^\p{L}\p{N}\p{M}!-~]/gu;

/**
 * The word form that the model reads for a word: no invisible characters, composed accents, plain
 * forms of ligatures and wide letters, and the ASCII punctuation of news wires. Case is kept, and
 * the result is never empty.
 */
export function normalise(word: string): string {
  if (NORMAL.test(word)) return word;
  const visible = word.replace(UNREAD, "").replace(EXCESS_MARKS, "");
  // NFKC takes some of these signs apart (´, ″) and makes others (the ⁄ in ½), so map both sides.
  const plain = asciiPunctuation(asciiPunctuation(visible).normalize("NFKC"))
    .replace(CURRENCY, "$")
    .replace(OTHER_SIGNS, "");
  return READABLE.test(plain) ? plain.normalize("NFC") : NEUTRAL_FORM;
}

function asciiPunctuation(text: string): string {
  return text.replace(PUNCTUATION, (sign) => ASCII_FOR.get(sign)!);
}

/** Latin letters that have no decomposition into a base letter and an accent. */
const BASE_LETTERS: Record<string, string> = Object.fromEntries(
  "ß:ss æ:ae Æ:Ae œ:oe Œ:Oe ø:o Ø:O ł:l Ł:L đ:d Đ:D ð:d Ð:D þ:th Þ:Th ı:i ħ:h Ħ:H"
    .split(" ").map((pair) => pair.split(":")),
);

const ACCENTS = /(?<=[A-Za-zæÆøØ])[\u0300-\u036f]+/g;
const SPECIAL_LETTERS = new RegExp(`[${Object.keys(BASE_LETTERS).join("")}]`, "g");

/** A normalised form with its Latin letters as a news wire spells them: `Łódź` gives `Lodz`. */
export function withoutAccents(form: string): string {
  if (PRINTABLE_ASCII.test(form)) return form;
  return form.normalize("NFD")
    .replace(ACCENTS, "")
    .replace(SPECIAL_LETTERS, (letter) => BASE_LETTERS[letter])
    .normalize("NFC");
}
