import type { NameWords } from "../name_words.ts";

export const names: NameWords = {
  titles:
    `meneer mijnheer mevrouw dhr mevr drs burgemeester wethouder staatssecretaris bondskanselier
    generaal kardinaal`,
  ranks: "koning koningin prins prinses paus bisschop sjeik",
  localTitles: "ir ing heer",
  particles: "van de den der ter ten te het t op",
  articles: "de het",
  prepositions: "van voor in",
  and: "en",
  commonStarts: "europese koninklijke nationale nederlandse verenigde",
  institutions: "stichting instituut college",
  circles: "regering kabinet",
  prefixes: "anti pro",
  suffixes: "topman baas dochter woordvoerder leider",
  formerly: "voorheen vroeger eerder_bekend_als voorheen_bekend_als",
  genitive: /s$/,
};
