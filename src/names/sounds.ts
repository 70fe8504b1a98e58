// Coarse forms of a word that its spellings share. Stored knowledge bases are keyed by them, so a
// change here needs a new `KEYS_VERSION`.

/** The hushing and throaty sounds, on whose spelling no two languages agree. */
const HUSH = /t?s[cz]?h(?:ch|tsch)?|tch|t?sj|dsch|d?z[hj]|dj|[cs]z|[ck]h/g;
const MAY_HUSH = /[hjz]/;
/** One letter for those that languages exchange. */
const LETTERS: Record<string, string | undefined> = Object.fromEntries(
  "c:k q:k g:k w:v f:v z:s y:i j:i o:u".split(" ").map((pair) => pair.split(":")),
);
const PLAIN = /^[a-z]+$/;

type Sounds = [outline: string, skeleton: string];

const cache = new Map<string, Sounds>();
const MAX_CACHED = 20_000;
/** Longer ones are mostly whole names, joined. */
const MAX_CACHED_LENGTH = 11;

function soundsOf(word: string): Sounds {
  const mayRecur = word.length <= MAX_CACHED_LENGTH;
  let sounds = mayRecur ? cache.get(word) : undefined;
  if (sounds) return sounds;
  if (word.length === 1 || !PLAIN.test(word)) return [word, word];
  const hushed = MAY_HUSH.test(word)
    ? word.replaceAll("chr", "kr").replaceAll("ph", "f").replace(HUSH, "H")
    : word;
  sounds = reduced(hushed.replaceAll("x", "ks"));
  if (cache.size >= MAX_CACHED) cache.clear();
  if (mayRecur) cache.set(word, sounds);
  return sounds;
}

/** In one pass, since every word of every new name comes here. */
function reduced(word: string): Sounds {
  let outline = "", consonants = "", last = "", lastConsonant = "";
  for (let i = 0; i < word.length; i++) {
    const written = word[i], before = word[i - 1], after = word[i + 1];
    const isSilent = written === "h" && i > 0 ||
      written === "t" && (after === "s" || after === "z") ||
      written === "e" && (before === "a" || before === "o" || before === "u");
    const letter = LETTERS[written] ?? written;
    if (isSilent || letter === last) continue;
    outline += last = letter;
    if (letter !== lastConsonant && !"aeiuhH".includes(letter)) {
      consonants += lastConsonant = letter;
    }
  }
  // One consonant would put all of `Li`, `Ali` and `Leah` under one key.
  return [outline, consonants.length > 1 ? consonants : outline];
}

/** With its vowels, and one letter for each sound: `muler` for `Mueller` and `Muller`. */
export function outlineOf(word: string): string {
  return soundsOf(word)[0];
}

/** Its firm consonants: `lknk` for `Lukashenko`, `Loukachenko` and `Loekasjenko`. */
export function skeletonOf(word: string): string {
  return soundsOf(word)[1];
}
