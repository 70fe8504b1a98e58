import { after, before, type SalienceCues } from "../salience_cues.ts";
import { wordSet } from "../word_set.ts";

export const salience: SalienceCues = {
  sourceBefore: before(
    /entrevista(?: concedida)? (?:con|a|en) (?:el |la )?/,
    /(?:citad[oa]s?|consultad[oa]s?|recogid[oa]s?) por (?:el |la )?/,
    /(?:fuente|foto|imagen|crédito)s?: ?/,
  ),
  sourceAfter: after(/ (?:informa|informó|reportó)[.:]/),
  outletBefore: before(
    /(?:según|vía|informa|informó|reportó|publica|publicó|adelantó|recoge|a través de|tuvo acceso) (?:el |la )?(?:(?:agencia|diario|periódico|cadena) )?/,
    /(?:dijo|dicho|escribió|escrito|anunció|anunciado|afirmó|señaló|declaró|explicó|confirmó|publicó|publicad[oa]|mensaje|v[ií]deo|declaraciones|comunicado)(?: el \p{L}+)? (?:en|a|al) (?:el |la |su (?:cuenta|perfil|página) (?:oficial )?(?:de|en) )?(?:red social |agencia |diario )?/u,
    /(?<=^|[.!?»] |\n)en /,
  ),
  outletAfter: after(/ (?:informa|informó|reportó|reveló|publicó) (?:de )?que/),
  outletWords: wordSet("noticias diario prensa press radio television tv periodico revista"),
  companyBefore: before(
    /(?:empresa|compañía|firma|grupo|fabricante|gigante|banco|aerolínea|cadena|operadora?|filial|multinacional|petrolera|farmacéutica|tecnológica|automotriz|marca)s? (?:[\p{L}-]+ )?/u,
  ),
  companyAfter: after(/, (?:una?|la|el) (?:empresa|compañía|firma|fabricante|filial)/),
  asideBefore: before(
    /(?:ex ?|antigu[oa] )\p{L}{4,12} del? |(?:(?:analista|economista)s? (?:de|en)|cerca de|frente a|como|una?) /u,
  ),
};
