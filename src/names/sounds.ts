// Coarse forms of a word that its spellings share. Stored knowledge bases are keyed by them, so a
// change here needs a new `KEYS_VERSION`.

/** The hushing and throaty sounds, on whose spelling no two languages agree. */
const HUSH = /t?s[cz]?h(?:ch|tsch)?|tch|t?sj|dsch|d?z[hj]|dj|[cs]z|[ck]h/g;
const LETTERS: Record<string, string> = { c: "k", q: "k", g: "k", w: "v", f: "v", z: "s", x: "ks" };
const PLAIN = /^[a-z]+$/;

const cache = new Map<string, [outline: string, skeleton: string]>();
const MAX_CACHED = 20_000;

function soundsOf(word: string): [outline: string, skeleton: string] {
  let sounds = cache.get(word);
  if (sounds) return sounds;
  if (word.length === 1 || !PLAIN.test(word)) return [word, word];
  const outline = word.replace(/chr/g, "kr").replace(/ph/g, "f").replace(HUSH, "H")
    .replace(/t[sz]/g, "s").replace(/[cqgwfzx]/g, (letter) => LETTERS[letter])
    .replace(/(?!^)h|(?<=[aou])e/g, "").replace(/[yj]/g, "i").replaceAll("o", "u")
    .replace(/(.)\1+/g, "$1");
  const consonants = outline.replace(/[aeiuhH]/g, "").replace(/(.)\1+/g, "$1");
  if (cache.size >= MAX_CACHED) cache.clear();
  // One consonant would put all of `Li`, `Ali` and `Leah` under one key.
  cache.set(word, sounds = [outline, consonants.length > 1 ? consonants : outline]);
  return sounds;
}

/** With its vowels, and one letter for each sound: `muler` for `Mueller` and `Muller`. */
export function outlineOf(word: string): string {
  return soundsOf(word)[0];
}

/** Its firm consonants: `lknk` for `Lukashenko`, `Loukachenko` and `Loekasjenko`. */
export function skeletonOf(word: string): string {
  return soundsOf(word)[1];
}
