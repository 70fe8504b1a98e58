import type { Cues } from "../cues.ts";

export const cues: Cues = {
  topics: {
    football: "fußball fussball fußballer bundesliga stürmer torwart torhüter",
    tennis: "tennis",
    basketball: "basketball",
    hockey: "eishockey",
    cycling: "radprofi radsport",
    racing: "rennfahrer",
    sport: "sport mannschaft verein trainer spieler meisterschaft pokal turnier liga spieltag",
    politics: `präsident präsidentin minister ministerin kanzler kanzlerin bundeskanzler
      abgeordnete regierung partei wahl bürgermeister parlament politiker`,
    military: "armee militär soldaten",
    law: "richter anwalt gericht staatsanwalt",
    business: "unternehmen konzern firma vorstandschef milliardär bank aktie umsatz",
    science: "wissenschaftler forscher physiker",
    education: "professor universität",
    religion: "papst bischof kardinal kirche",
    royalty: "könig königin prinz prinzessin",
    music: "sänger sängerin musiker rapper album lied",
    screen: "schauspieler schauspielerin regisseur film",
    writing: "schriftsteller autor autorin journalist roman",
    private: `anwohner anwohnerin nachbar nachbarin klempner landwirt rentner rentnerin schüler
      schülerin`,
  },
  placeBefore: /(?<= (?:in|im|aus|nach|bei) |\()/iy,
  teamBefore: /(?<= (?:gegen|schlägt|besiegt) )/iy,
  roleAfter: /, eine? /y,
  appositionAfter: /, [a-z\d]/y,
  nationalBody:
    /^(?:oberste[nrs]? gericht(?:shof)?|verfassungsgericht|senat|kongress|parlament|nationalversammlung|zentralbank|[a-z]+ministerium)$/,
};
