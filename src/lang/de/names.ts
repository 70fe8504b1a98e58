import type { NameWords } from "../name_words.ts";

export const names: NameWords = {
  titles:
    `herr herrn frau doktor professorin prasident prasidentin bundesprasident kanzler kanzlerin
    bundeskanzler bundeskanzlerin ministerin ministerprasident ministerprasidentin aussenminister
    aussenministerin premierminister premierministerin burgermeister burgermeisterin oberburgermeister
    kardinal dipl`,
  ranks: "konig konigin prinz prinzessin kaiser papst bischof scheich",
  localTitles: "ing med",
  honours: "mdb mdl",
  particles: "von vom zu zum zur der",
  articles: "der die das den dem des",
  prepositions: "fur von zu im",
  and: "und",
  commonStarts: "deutsche deutscher europaische freie neue vereinte",
  institutions: "stiftung institut schule arena stadion",
  circles: "regierung kabinett",
  prefixes: "anti pro",
  suffixes: "chef chefin konzern aktie aktien tochter sprecher sprecherin regierung",
  formerly: "fruher vormals ehemals zuvor",
  genitive: /s$/,
  undeclined,
};

const ADJECTIVES_AND_NOUN = /(?<!\S)((?:\p{L}{3,30}e[nm]? ){1,3})(\p{Lu}\p{L}+)/u;

/** `Deutschen Bank` and `Roten Kreuzes` do not show their gender, so they get each one's ending. */
function undeclined(name: string): string[] {
  const [found, adjectives, noun] = ADJECTIVES_AND_NOUN.exec(name) ?? [];
  if (!found) return [];
  const nouns = [noun, noun.replace(/s$/, ""), noun.replace(/es$/, "")];
  return nouns.flatMap((noun) =>
    ["e ", "er ", "es "].map((ending) =>
      name.replace(found, adjectives.replace(/e[nm]? /g, ending) + noun)
    )
  );
}
