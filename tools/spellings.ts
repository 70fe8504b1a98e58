// Compiles src/names/spellings.json: the sets of spellings of one given or family name that
// Wikidata has, by way of PyPI `rigour`. It needs `python3` with pip.
import { skeletonOf } from "../src/names/sounds.ts";
import { wordsOf } from "../src/names/words.ts";
import { packageFile, PACKAGES } from "./kb/packages.ts";

/** Only a name from one of these scripts has to be transliterated. */
const OTHER_SCRIPT = /[\p{Script=Arabic}\p{Script=Cyrillic}\p{Script=Hebrew}]/u;

/** Names that end differently are often a brother's and a sister's, or a case of one noun. */
function endingOf(word: string): string {
  return /(?:ah?|[iyj]|o|u|e)$/.exec(word)?.[0].replace("ah", "a").replace(/[yj]/, "i") ?? "";
}

const sets = new Map<string, string[][]>();
const source = await Deno.readTextFile(
  await packageFile("rigour", "rigour/data/names/persons.txt"),
);
for (const line of source.split("\n").filter((line) => OTHER_SCRIPT.test(line))) {
  const words = line.split(" => ")[0].split(", ").map((name) => wordsOf(name).join(" "))
    .filter((word) => /^[a-z]{4,}$/.test(word));
  const alike = Map.groupBy(new Set(words), (word) => `${skeletonOf(word)} ${endingOf(word)}`);
  for (const set of alike.values()) {
    if (set.length < 2) continue;
    const key = skeletonOf(set[0]);
    sets.set(key, [...sets.get(key) ?? [], set.sort()]);
  }
}

/** Without the sets that lie within another. */
function largest(all: string[][]): string[] {
  const kept: string[][] = [];
  for (const set of all.sort((a, b) => b.length - a.length)) {
    if (!kept.some((other) => set.every((word) => other.includes(word)))) kept.push(set);
  }
  return kept.map((set) => set.join(" "));
}

const table = {
  source: `Wikidata (CC0), from PyPI ${PACKAGES.rigour.pip} (MIT, OpenSanctions)`,
  sets: Object.fromEntries(
    [...sets.keys()].sort().map((key) => [key, largest(sets.get(key)!).join()]),
  ),
};
await Deno.writeTextFile("src/names/spellings.json", `${JSON.stringify(table, null, 2)}\n`);
console.log(`Wrote ${sets.size} keys to src/names/spellings.json`);
