// Compiles a language's ordinary words, which tell `Shell` the word from `Zorbex` the name.
import { documentsIn } from "../bench/support.ts";
import { UsageError } from "../src/errors.ts";
import { languageData } from "../src/lang/languages.ts";
import { listed } from "../src/names/vocabulary.ts";
import { wordsOf } from "../src/names/words.ts";
import { writtenRows } from "./kb/packages.ts";
import { runTask } from "./task.ts";

const MIN_COUNT = 2;
/** Writers leave the capital off any name now and then, so a word needs this share of its uses. */
const MIN_SHARE = 0.03;
/** A word between spaces, and the word before it if only a space parts them. */
const WORD = /(?<=(?:^|[\s'’])(\p{L}+) |[\s("“'’])\p{L}{2,}(?=[\s,;:)"”]|[.?!](?:\s|$))/gu;

/** German capitalises its nouns, which these tell from names. */
const NOUN_SIGNS: Record<string, RegExp> = {
  de: /^(?:[ks]?ein|ihr|dies|jed|viel|all)(?:e[mnrs]?)?$|^(?:das|dem|den|zum|zur|im|am)$/,
};

/** Ordinary, though English always capitalises them. */
const CALENDAR =
  `monday tuesday wednesday thursday friday saturday sunday january february march april
  may june july august september october november december christmas easter god internet`;

/** What follows a name that is a sentence's subject, beside the verbs that their endings show. */
const AFTER_SUBJECT =
  `is was has had does did will would can could may might must should and or to in
  on at of for with as by from also now still then last this yesterday today itself alone said sold
  bought made took gave won lost paid met led held kept left saw set cut put hit beat bid shut spent
  built sent told fell rose grew sank slid drew broke began became brought chose came went got ran
  struck sought fought found knew thought wrote withdrew quit split shares stock stocks shareholders
  investors executives employees workers staff officials spokesman spokeswoman spokesperson chief boss
  chairman president founder profits profit earnings revenue sales results customers stores bosses`;

function ordinaryWords(texts: string[], code: string): string[] {
  const [asWord, asName] = [new Map<string, number>(), new Map<string, number>()];
  for (const text of texts) {
    for (const [written, before] of text.matchAll(WORD)) {
      const lower = written.toLowerCase();
      const isNoun = before && written !== written.toUpperCase() && NOUN_SIGNS[code]?.test(before);
      // A capital says nothing at the start of a sentence, or in a run of them.
      const counts = written === lower || isNoun ? asWord : /^\p{Ll}/u.test(before ?? "") && asName;
      if (counts) counts.set(lower, (counts.get(lower) ?? 0) + 1);
    }
  }
  return [...asWord].filter(([word, count]) =>
    count >= MIN_COUNT && count >= MIN_SHARE * (asName.get(word) ?? 0)
  ).map(([word]) => wordsOf(word).join(""));
}

/** `hires`, `cuts` and `denies` have a participle, and `casings` has none. */
function isEnglishVerb(word: string, words: ReadonlySet<string>): boolean {
  const stem = word.replace(/ies$/, "y").replace(/(?<!s)s$/, "");
  return /..(?:ed|ly)$/.test(word) || stem !== word &&
      [stem, stem.replace(/e$/, ""), stem + stem.at(-1)].some((each) => words.has(`${each}ing`));
}

await runTask("words", {
  usage: "CODE FILE… --source TEXT",
  description: "Writes src/lang/CODE/words.json from files of messages in that language.",
  flags: { source: { value: "TEXT", help: "The texts' credit and licence" } },
  examples: [{ command: 'deno task words fr news.jsonl --source "Wikinews"', does: "For French" }],
  async run(args) {
    const [code, ...files] = args.positionals, source = args.string("source");
    if (languageData(code).code !== code || files.length === 0 || !source) {
      throw new UsageError("give a language that src/lang has, its files, and --source");
    }
    const words = new Set(ordinaryWords((await Promise.all(files.map(documentsIn))).flat(2), code));
    let afterSubject: string[] = [];
    if (code === "en") {
      afterSubject = [
        ...listed(AFTER_SUBJECT),
        ...[...words].filter((word) => isEnglishVerb(word, words)),
      ];
      const peoples = (await writtenRows("nationalities.txt")).flatMap((row) => wordsOf(row[1]));
      for (const word of [...listed(CALENDAR), ...peoples]) words.add(word);
    }
    const joined = (all: Iterable<string>) => [...new Set(all)].sort().join(" ");
    const table = { source, ordinary: joined(words), afterSubject: joined(afterSubject) };
    await Deno.writeTextFile(`src/lang/${code}/words.json`, `${JSON.stringify(table, null, 2)}\n`);
    console.log(`Wrote ${words.size} words to src/lang/${code}/words.json`);
    return 0;
  },
});
