import type { NameWords } from "../name_words.ts";

export const names: NameWords = {
  titles: `senor senora senorita sr sra srta doctora dra profesor profesora presidente presidenta
    vicepresidente vicepresidenta ministro ministra primer primera senador senadora diputado diputada
    gobernador gobernadora alcalde alcaldesa canciller coronel monsenor cardenal lic`,
  ranks: "principe princesa jeque juez jueza obispo",
  localTitles: "don dona rey reina papa",
  particles: "de del la las los y",
  articles: "el la los las",
  prepositions: "de del para por en",
  and: "y e",
  commonStarts: "banco consejo grupo partido real tribunal union",
  institutions: "fundacion instituto",
  circles: "administracion gobierno regimen",
  prefixes: "anti pro",
  formerly:
    "antes anteriormente antes_conocida_como antes_conocido_como antes_llamada antes_llamado",
};
