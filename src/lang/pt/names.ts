import type { NameWords } from "../name_words.ts";

export const names: NameWords = {
  titles: `senhor senhora sr sra doutor doutora dra professora presidente ministro ministra primeiro
    primeira senador senadora deputado deputada governador governadora prefeito prefeita chanceler
    coronel cardeal`,
  ranks: "rainha principe princesa xeque juiz juiza bispo padre",
  localTitles: "dom dona rei papa",
  particles: "de da do das dos",
  articles: "o a os as",
  prepositions: "de da do das dos para em",
  and: "e",
  commonStarts: "banco conselho grupo partido supremo tribunal uniao",
  institutions: "fundacao instituto",
  circles: "administracao governo regime",
  prefixes: "anti pro",
  formerly: "antiga antigo anteriormente ex antes_conhecida_como antes_conhecido_como",
};
