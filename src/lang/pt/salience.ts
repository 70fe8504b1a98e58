import { after, before, type SalienceCues } from "../salience_cues.ts";
import { wordSet } from "../word_set.ts";

export const salience: SalienceCues = {
  sourceBefore: before(
    /entrevista(?: concedida)? (?:a|à|ao|com|na|no) /,
    /(?:citad[oa]s?|ouvid[oa]s?|consultad[oa]s?) pel[oa] /,
    /(?:fonte|foto|imagem|crédito)s?: ?/,
  ),
  sourceAfter: after(/ (?:noticia|noticiou|informou)[.:]/),
  outletBefore: before(
    /(?:segundo|de acordo com|via|noticia|noticiou|informou|avança|avançou|(?:obtid|divulgad|publicad)[oa]s? pel[oa]) (?:[oa] )?(?:(?:agência|jornal|revista|emissora) )?/,
    /(?:disse|escreveu|anunciou|afirmou|declarou|explicou|confirmou|publicou|publicad[oa]|publicação|mensagem|vídeo|declarações|comunicado) (?:em|n[oa]|à|ao?) (?:(?:sua|seu) (?:conta|perfil|página) (?:d[oa]|n[oa]) )?(?:rede social |agência |jornal )?/,
    /(?<=^|[.!?»] |\n)n[oa] /,
  ),
  outletAfter: after(/ (?:noticia|noticiou|informou|revelou|apurou) que/),
  outletWords: wordSet("noticias jornal diario folha correio radio televisao tv gazeta revista"),
  companyBefore: before(
    /(?:empresa|companhia|grupo|fabricante|montadora|gigante|banco|operadora|varejista|subsidiária|multinacional|petrolífera|farmacêutica|mineradora|estatal|marca)s? (?:[\p{L}-]+ )?/u,
  ),
  companyAfter: after(/, (?:uma? |[oa] )?(?:empresa|companhia|fabricante|subsidiária)/),
  asideBefore: before(
    /(?:ex-|antig[oa] )\p{L}+ d[aeo] |(?:(?:analista|economista)s? d[aeo]|perto d[aeo]|como|uma?) /u,
  ),
};
