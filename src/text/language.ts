// A text's language. English is known by its commonest words, which costs next to nothing. The
// n-gram detector is loaded by the first text that these leave in doubt.
import { LANGUAGES } from "../lang/languages.ts";
import { wordSet } from "../lang/word_set.ts";
import { LanguageDetector } from "./detector/detector.ts";

/** Three pieces from a text's start, which its later parts remember. */
const SAMPLE = { pieces: 3, length: 200, within: 6000 };

/** In letters, where a Chinese, Japanese or Korean one counts three. */
const MIN_LETTERS = 24;
/** Names alone do not tell a language, so this many letters have to stand outside them. */
const MIN_LETTERS_OUTSIDE_NAMES = 8;

/** English, but also words of other languages. */
const SHARED = wordSet(
  "of to in is was for on at as by it an are has have had will be he her or we",
);
/** The commonest words of languages that have no data of their own. */
const OTHER = wordSet(
  "och og att av med til er det som ja ei nie je ve bir bu dan yang ang ng sa ya wa kwa",
);

/** By a word's hash, so that no string is made for it. English counts for, and the rest against. */
const SCORES = new Map([
  ...scored(OTHER, -2),
  ...LANGUAGES.flatMap(({ code, commonWords }) => scored(commonWords, code === "en" ? 2 : -2)),
  ...scored(SHARED, 1),
]);

/** Scripts that one language has nearly to itself, and that the detector lacks. */
const SCRIPTS = { si: "Sinhala", km: "Khmer", my: "Myanmar", bo: "Tibetan", dv: "Thaana" };

/** The detector takes Indonesian for Malay. Each of these is spelt or said otherwise there. */
const MALAY = /\b(?:kerana|bahawa|iaitu|kerajaan|berkenaan|selepas|semalam|wang|polis|mahu)\b/i;

const CODE = /<(style|script|svg)\b[^]*?(?:<\/\1\s*>|$)|<!--[^]*?(?:-->|$)/gi;
const NOT_PROSE = /<[^<>]*>|&#?\w{1,8};|\b(?:https?:\/\/|www\.)\S+/g;
/** Capitalised words, with the particles that join them, as in `Lula da Silva`. */
const NAMES =
  /(?<!\p{L})(?:(?:al|el|d|l)[-'’])?\p{Lu}[\p{L}\p{M}'’-]*(?: (?:v[ao]n(?: de[nr]?)?|d[aeiou]|de l(?:a|as|os)|d[aeo]s|del(?:la)?|te[nr]|l[ae]|bin|[ey])(?= \p{Lu}))?/gu;

let loaded: Promise<LanguageDetector> | undefined;
const loadDetector = () => loaded ??= LanguageDetector.load();

/** In ISO 639-1, or nothing if the text does not tell. Gives no promise for plain English. */
export function languageOf(
  passages: readonly { text: string }[],
): string | undefined | Promise<string | undefined> {
  const sample = sampleOf(passages), counts = countWords(sample);
  if (counts.letters < MIN_LETTERS) return undefined;
  if (isEnglish(counts)) return "en";
  if (isPlainlyForeign(counts)) return detect(sample.slice(0, 1.5 * SAMPLE.length));
  // In capitals or in title case, no word can be told from a name.
  const isHeading = !/(?<!\p{L})\p{Ll}{4}/u.test(sample) && counts.capitalised > counts.words / 2;
  const prose = isHeading && !/\p{Ll}/u.test(sample)
    ? sample.toLowerCase()
    : sample.replace(NAMES, " ");
  const rest = countWords(prose);
  if (isEnglish(rest)) return "en";
  const hints = rest.foreign / 2 + rest.nonAscii;
  const isOtherScript = /[^\p{sc=Latin}\P{L}]{3}/u.test(sample) &&
    counts.otherScript > counts.letters / 2;
  if (isOtherScript) return detectScript(sample);
  const isTelling = rest.letters >= MIN_LETTERS_OUTSIDE_NAMES &&
    (isHeading ? hints >= Math.max(2, counts.words / 8) : hints > 0 || rest.letters >= 40);
  return isTelling ? detectWithCare(sample, prose, rest) : undefined;
}

function isEnglish({ words, english, foreign, nonAscii }: Counts): boolean {
  const score = english - foreign - 2 * nonAscii;
  // The second case is English that quotes another script.
  const isEnough = (score >= 2 && score >= words / 10) || english >= Math.max(8, words / 4);
  return isEnough && english > 3 * foreign;
}

/** Running text that is full of another language's small words, which few lists of names are. */
function isPlainlyForeign({ words, capitalised, english, foreign }: Counts): boolean {
  return words >= 40 && capitalised < words / 2 && foreign > Math.max(words / 3, 4 * english);
}

async function detectScript(sample: string): Promise<string | undefined> {
  for (const [language, script] of Object.entries(SCRIPTS)) {
    if (RegExp(`\\p{sc=${script}}{4}`, "u").test(sample)) return language;
  }
  return await detect(sample);
}

async function detect(sample: string): Promise<string | undefined> {
  return codeOf((await loadDetector()).detect(sample).language, sample);
}

/** A wrong answer leaves English untagged, so the words outside names have the last word. */
async function detectWithCare(
  sample: string,
  prose: string,
  rest: Counts,
): Promise<string | undefined> {
  const detector = await loadDetector();
  const whole = detector.detect(sample), { language } = detector.detect(prose);
  if (language === "en" || whole.language === "en") return language === "en" ? "en" : undefined;
  if (!whole.language || rest.english > rest.foreign + 2 * rest.nonAscii + 1) return undefined;
  if (!whole.isReliable && whole.language !== language) return undefined;
  return codeOf(whole.language, sample);
}

function codeOf(detected: string, sample: string): string | undefined {
  return detected === "ms" && !MALAY.test(sample) ? "id" : detected || undefined;
}

/** Pieces from several places, since a headline or a credit may be in another language. */
function sampleOf(passages: readonly { text: string }[]): string {
  const { pieces, length, within } = SAMPLE;
  let start = "";
  for (const { text } of passages) {
    if (start.length >= within) break;
    const prose = /<|:\/\//.test(text) ? text.replace(CODE, " ").replace(NOT_PROSE, " ") : text;
    start += `${prose === text ? prose : prose.replace(/\s+/g, " ")} `.slice(
      0,
      within - start.length,
    );
  }
  if (start.length <= pieces * length) return start;
  // The detector reads only the start of a sample, so the middle comes first.
  return [0.5, 0.1, 0.9].map((share) => Math.floor(share * (start.length - length)))
    .map((from) => start.slice(from, from + length)).join(" ");
}

type Counts = Record<
  "letters" | "otherScript" | "words" | "capitalised" | "english" | "foreign" | "nonAscii",
  number
>;

function countWords(text: string): Counts {
  const counts = {
    letters: 0,
    otherScript: 0,
    words: 0,
    capitalised: 0,
    english: 0,
    foreign: 0,
    nonAscii: 0,
  };
  for (let i = 0, hash = 0, length = 0, isAscii = true, isName = false; i <= text.length; i++) {
    const code = i < text.length ? text.charCodeAt(i) : 0;
    const lower = code | 0x20;
    if (lower >= 0x61 && lower <= 0x7a) {
      if (length === 0) isName = code !== lower;
      hash = mix(hash, lower);
      length++;
    } else if (isOtherLetter(code)) {
      if (length === 0) isName = code < 0x250 && text[i] !== text[i].toLowerCase();
      isAscii = false;
      length += code >= 0x3040 ? 3 : 1;
      if (code >= 0x370 && (code < 0x1e00 || code >= 0x1f00)) {
        counts.otherScript += code >= 0x3040 ? 3 : 1;
      }
    } else if (length > 0) {
      // Scripts without spaces have many words in one run.
      const words = isAscii ? 1 : Math.ceil(length / 12);
      const score = isAscii && length <= 7 ? SCORES.get(hash) ?? 0 : 0;
      counts.letters += length;
      counts.words += words;
      if (isName) counts.capitalised++;
      // "José De La Cruz" says nothing of the sentence around it.
      if (score > 0) counts.english += score;
      else if (isAscii && !isName) counts.foreign -= score;
      else if (!isName || length > 24) counts.nonAscii += isAscii ? 0 : words;
      hash = length = 0;
      isAscii = true;
      isName = false;
    }
  }
  return counts;
}

function scored(words: ReadonlySet<string>, score: number): [hash: number, score: number][] {
  return Array.from(
    words,
    (word) => [[...word].reduce((hash, letter) => mix(hash, letter.charCodeAt(0)), 0), score],
  );
}

/** Roughly: all above Latin-1's signs, but for punctuation, symbols and emoji. */
function isOtherLetter(code: number): boolean {
  return code >= 0xc0 && (code < 0x2000 || (code >= 0x3040 && code < 0xd800));
}

/** Stays a small integer. */
function mix(hash: number, letter: number): number {
  return (Math.imul(hash, 31) + letter) & 0x3fffffff;
}
