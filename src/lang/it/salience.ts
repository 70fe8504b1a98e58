import { after, before, type SalienceCues } from "../salience_cues.ts";
import { wordSet } from "../word_set.ts";

export const salience: SalienceCues = {
  sourceBefore: before(
    /intervista(?: rilasciata)? (?:a |al |alla |all['’]|con |su )/,
    /(?:citat|riportat|intervistat)[aeio] (?:da |dal |dalla |dall['’])/,
    /(?:fonte|foto|immagine): ?|ai microfoni di /,
  ),
  sourceAfter: after(/ (?:riporta|riferisce)[.:]/),
  outletBefore: before(
    /(?:secondo|via|riporta|riferisce|scrive|rivela) (?:il |la |l['’])?(?:(?:agenzia|quotidiano|emittente) )?/,
    /(?:detto|scritto|scrive|annunciato|dichiarato|spiegato|confermato|riferito|pubblicat[oa]|post|messaggio|video)(?: ieri| oggi)? (?:su |a |al |alla |all['’]|sul suo (?:profilo|account|canale) |sulla sua pagina )/,
    /(?<=^|[.!?»] |\n)su /,
  ),
  outletAfter: after(/ (?:riporta|riferisce|rivela|scrive) che/),
  outletWords: wordSet("giornale corriere gazzetta quotidiano notizie news radio tv stampa"),
  companyBefore: before(
    /(?:società|azienda|gruppo|compagnia|produttore|colosso|banca|operatore|catena|controllata|multinazionale|start-?up|marchio) (?:[\p{L}-]+ )?/u,
  ),
  companyAfter: after(/, (?:una |un['’]|la |l['’])?(?:società|azienda|compagnia|controllata)/),
  asideBefore: before(
    /ex (?:\p{L}+ ){1,2}(?:di |dell[a'’] ?)|(?:(?:analist|economist)[ai] di|vicino a|come|tra cui|una?) /u,
  ),
};
