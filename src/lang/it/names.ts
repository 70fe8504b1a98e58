import type { NameWords } from "../name_words.ts";

export const names: NameWords = {
  titles:
    `signor signore signora sig dottor dottore dottoressa dott ssa professore professoressa avv
    onorevole presidente ministro ministra senatore senatrice sindaco sindaca cancelliere cancelliera
    generale monsignor cardinale`,
  ranks: "principe principessa sceicco giudice vescovo padre",
  localTitles: "on don re papa",
  particles: "di de da del della dello dei degli delle dal dalla lo la",
  articles: "il lo la i gli le l",
  prepositions: "di del della dell dei degli delle per",
  and: "e ed",
  commonStarts: "banca consiglio corte gruppo partito unione",
  institutions: "fondazione istituto",
  circles: "amministrazione governo regime",
  prefixes: "anti pro",
  formerly: "ex gia precedentemente in_precedenza",
};
