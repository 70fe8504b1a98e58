import type { Cues } from "../cues.ts";

export const cues: Cues = {
  topics: {
    football: "voetbal voetballer spits doelman middenvelder eredivisie doelpunt",
    tennis: "tennis tennisser",
    basketball: "basketbal",
    cycling: "wielrennen wielrenner renner peloton",
    racing: "coureur",
    sport: "sport ploeg club trainer speler spelers kampioenschap beker toernooi wedstrijd",
    politics: `president premier minister kamerlid senator regering partij verkiezingen
      burgemeester bondskanselier parlement`,
    military: "leger militair militairen soldaten",
    law: "rechter advocaat rechtbank",
    business: "bedrijf concern ondernemer topman miljardair bank beurs omzet",
    science: "wetenschapper onderzoeker natuurkundige",
    education: "hoogleraar universiteit",
    religion: "paus bisschop kardinaal kerk",
    royalty: "koning koningin prins prinses",
    music: "zanger zangeres muzikant rapper album lied",
    screen: "acteur actrice regisseur film",
    writing: "schrijver schrijfster auteur journalist roman",
    private: `inwoner buurman buurvrouw loodgieter verpleegkundige boer gepensioneerde scholier
      student`,
  },
  placeBefore: /(?<= (?:in|uit|naar|te|bij) |\()/iy,
  teamBefore: /(?<= (?:tegen|versloeg|verslaat) )/iy,
  roleAfter: /, een /y,
  appositionAfter: /, [a-z\d]/y,
  nationalBody:
    /^(?:hooggerechtshof|grondwettelijk hof|senaat|congres|parlement|centrale bank|ministerie van .+)$/,
};
