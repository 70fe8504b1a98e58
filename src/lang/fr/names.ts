import type { NameWords } from "../name_words.ts";

export const names: NameWords = {
  titles:
    `monsieur madame mademoiselle mme mlle docteur professeur maitre president presidente ministre
    premier premiere senateur senatrice depute deputee maire chancelier chanceliere mgr monseigneur abbe`,
  ranks: "reine pape comte comtesse princesse empereur cheikh juge",
  localTitles: "m mm me pr roi",
  particles: "de du des le la",
  articles: "le la les l",
  prepositions: "de du des d pour en",
  and: "et",
  commonStarts: "banque conseil cour groupe parti societe union",
  institutions: "fondation institut",
  circles: "administration gouvernement regime",
  prefixes: "anti pro",
  formerly: "anciennement autrefois ex anciennement_appele anciennement_appelee",
};
