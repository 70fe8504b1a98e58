import { after, before, type SalienceCues } from "../salience_cues.ts";
import { wordSet } from "../word_set.ts";

export const salience: SalienceCues = {
  sourceBefore: before(
    /(?:Interview|Gespräch) (?:mit|bei) (?:de[mr] )?/,
    /(?:Quelle|Foto|Bild): ?|(?:Nachrichtenagentur|Presseagentur) /,
  ),
  sourceAfter: after(/[“"]? (?:berichtete?|meldete?)(?: hatte)?[.,](?! dass)/),
  outletBefore: before(
    /(?:laut|gegenüber|via|berichtete?|meldete?|(?:Informationen|Angaben|Bericht|Recherchen) (?:von|de[rs])) (?:de[mr] |die |das )?[„"]?/,
    /(?:sagte|schrieb|schreibt|erklärte|teilte|kündigte|bestätigte|postete|veröffentlichte|Beitrag|Post|Video|Mitteilung)(?: (?:er|sie|es))?(?: am \p{L}+)? (?:auf|bei|im|in der|der|dem) (?:(?:Plattform|Onlinedienst|Kurznachrichtendienst|Sender|Zeitung) )?[„"]?/u,
    /(?:sagte|schrieb|schreibt|erklärte|teilte|kündigte) (?:\p{L}+ ){1,4}(?:auf|bei) /u,
    /(?<=^|[.!?“] |\n)auf /,
  ),
  outletAfter: after(
    /[“"]? (?:zufolge|(?:berichtete?|meldete?), dass|schrieb|mitteilte|mit[.,])/,
    /-(?:Post|Beitrag|Video|Bericht|Interview|Informationen)/,
  ),
  outletWords: wordSet(
    "zeitung nachrichten rundfunk radio tv presse anzeiger tagblatt kurier rundschau post magazin",
  ),
  companyBefore: before(
    /\p{L}{0,20}(?:unternehmen|konzern|firma|hersteller|bauer|händler|anbieter|betreiber|zulieferer|riese|bank|versicherer|kette|tochter|fluggesellschaft|start-?up)(?:e?s|n)? /u,
  ),
  companyAfter: after(
    /-(?:Aktien?|Konzern|Aktionäre)|, (?:ein|eine) \p{L}{0,20}(?:unternehmen|firma|hersteller)/u,
  ),
  asideBefore: before(
    /(?:ehemalige[nr]? |frühere[nr]? |Ex-)(?:\p{L}+ (?:von|bei|de[rs]) )?|(?:eine[mnr]?|darunter) /u,
  ),
  asideAfter: after(/-(?:Moderator|Reporter|Korrespondent|Analyst|Ökonom|Experte)(?:in|en)?/),
};
