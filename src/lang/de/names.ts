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
};
