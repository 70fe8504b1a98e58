import { after, before, type SalienceCues } from "../salience_cues.ts";
import { wordSet } from "../word_set.ts";

export const salience: SalienceCues = {
  sourceBefore: before(
    /(?:entretien|interview)(?: accordée?)? (?:à|au|avec|sur) (?:l['’]|la |le )?/,
    /(?:citée?s?|rapportée?s?|interrogée?s?) par (?:l['’]|la |le )?/,
    /(?:rapporte|au micro de) (?:l['’]|la |le )?|(?:source|photo|crédit)s? ?: ?/,
  ),
  sourceAfter: after(/ (?:rapporte|a rapporté)\s?[.:]/),
  outletBefore: before(
    /(?:selon|d['’]après|via|révèle|écrit|indique|a rapporté|(?:consulté|obtenu|publié|révélé|contacté|joint)e?s? par) (?:l['’]|la |le )?(?:(?:agence|journal|quotidien|chaîne) )?/,
    /(?:dit|déclaré?e?|écrit|annoncé?e?|indiqué?e?|affirmé?e?|confié?e?|confirmé?e?|précisé?e?|expliqué?e?|ajouté?e?|réagit?|(?:publié|posté|diffusé)e?s?|message|vidéo|communiqué)(?:-(?:t-)?(?:il|elle))?(?: \p{L}+di| dimanche)? (?:sur|à|au|dans|auprès de) (?:l['’]|la |le |(?:son|sa) (?:compte|page) )?(?:réseau social )?/u,
    /(?<=^|[.!?»] |\n)sur /,
  ),
  outletAfter: after(/ (?:rapporte|a rapporté|révèle|a révélé) qu(?:e|['’])/),
  outletWords: wordSet("presse journal radio television tv info matin soir depeche magazine"),
  companyBefore: before(
    /(?:société|entreprise|groupe|compagnie|constructeur|fabricant|géant|banque|assureur|enseigne|opérateur|filiale|start-?up|marque|distributeur|laboratoire)s? (?:[\p{L}-]+ )?/u,
  ),
  companyAfter: after(/, (?:une?|la|le) (?:société|entreprise|groupe|compagnie|fabricant|filiale)/),
  asideBefore: before(
    /(?:ancien(?:ne)? |ex-)(?:\p{L}+ ){1,2}(?:de |d['’]|du )/u,
    /(?:(?:analyste|économiste)s? (?:chez|de|à)|près de|devant|comme|dont|une?) /,
  ),
};
