import { after, before, type SalienceCues } from "../salience_cues.ts";
import { wordSet } from "../word_set.ts";

export const salience: SalienceCues = {
  sourceBefore: before(
    /(?:interview|gesprek) (?:met|bij|op) (?:de |het )?/,
    /(?:bron|foto|beeld): ?|persbureau /,
  ),
  sourceAfter: after(/ (?:meldt|meldde|bericht)[.:]/),
  outletBefore: before(
    /(?:volgens|via|aldus|meldt|meldde|bericht|schrijft|schreef|tegenover|(?:onderzoek|in handen) van) (?:de |het )?(?:(?:krant|omroep|zender) )?/,
    /(?:zei|zegt|schreef|schrijft|meldt|meldde|vertelt|vertelde|bevestigt|bevestigde|bericht|video|verklaring) (?:\p{L}+ ){0,3}(?:op|tegen|aan|bij) (?:de |het )?/u,
    /(?<=^|[.!?”"] |\n)op /,
  ),
  outletAfter: after(/ (?:(?:meldt|meldde|schrijft|bericht) dat|weten)|-(?:bericht|post|video)/),
  outletWords: wordSet("nieuws nieuwsblad dagblad courant krant journaal omroep radio tv"),
  companyBefore: before(
    /\p{L}{0,20}(?:bedrijf|concern|fabrikant|maker|producent|reus|bank|verzekeraar|keten|maatschappij|leverancier|dochter|start-?up|merk) /u,
  ),
  companyAfter: after(/, (?:een|het) \p{L}{0,20}(?:bedrijf|concern|fabrikant)|-aandelen/u),
  asideBefore: before(
    /(?:voormalige? |oud-|ex-)(?:\p{L}+ van )?|(?:vlak ?bij|zoals|waaronder|een) /u,
  ),
  asideAfter: after(/-(?:presentator|verslaggever|correspondent|analist|econoom)/),
};
