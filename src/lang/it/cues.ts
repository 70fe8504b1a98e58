import type { Cues } from "../cues.ts";

export const cues: Cues = {
  topics: {
    football: "calcio calciatore attaccante portiere centrocampista gol",
    tennis: "tennis tennista",
    basketball: "basket pallacanestro",
    cycling: "ciclismo ciclista",
    racing: "pilota",
    sport: "sport squadra club allenatore giocatore giocatori campionato coppa torneo partita",
    politics: `presidente premier ministro ministra deputato senatore governo partito elezioni
      sindaco cancelliere parlamento`,
    military: "esercito militare militari soldati",
    law: "giudice avvocato tribunale procuratore",
    business: "azienda società imprenditore miliardario banca borsa azioni",
    science: "scienziato ricercatore fisico",
    education: "professore università",
    religion: "papa vescovo cardinale chiesa",
    royalty: "re regina principe principessa",
    music: "cantante musicista rapper album canzone",
    screen: "attore attrice regista film cinema",
    writing: "scrittore scrittrice giornalista romanzo",
    private: `residente idraulico infermiera agricoltore pensionato pensionata studente
      studentessa`,
  },
  placeBefore: /(?<= (?:a|ad|in|da|vicino a) |\()/iy,
  teamBefore: /(?<= (?:contro|contro il|contro la|batte|battuto) )/iy,
  roleAfter: /, un[oa]? /y,
  appositionAfter: /, [a-z\d]/y,
  nationalBody:
    /^(?:corte suprema|corte costituzionale|senato|congresso|parlamento|assemblea nazionale|camera dei deputati|banca centrale|governo|ministero d.+)$/,
};
