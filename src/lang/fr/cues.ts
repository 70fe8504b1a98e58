import type { Cues } from "../cues.ts";

export const cues: Cues = {
  topics: {
    football: "football footballeur attaquant milieu gardien buteur",
    rugby: "rugby mêlée",
    tennis: "tennis",
    basketball: "basket basket-ball",
    cycling: "cyclisme cycliste peloton",
    racing: "pilote",
    sport: "sport match équipe club entraîneur joueur joueurs championnat coupe tournoi ligue",
    politics: `président présidente ministre député députée sénateur gouvernement parti élection
      élections maire chancelier parlement`,
    military: "armée militaire militaires soldats",
    law: "juge avocat tribunal procureur",
    business: "entreprise société groupe pdg patron milliardaire banque bourse",
    science: "scientifique chercheur physicien",
    education: "professeur université",
    religion: "pape évêque cardinal église",
    royalty: "roi reine prince princesse",
    music: "chanteur chanteuse musicien rappeur album chanson",
    screen: "acteur actrice réalisateur film cinéma",
    writing: "écrivain auteur journaliste roman",
    private: `habitant habitante voisin voisine plombier infirmière agriculteur retraité
      retraitée étudiant étudiante`,
  },
  placeBefore: /(?<= (?:à|en|au|aux|dans|près de) |\()/iy,
  teamBefore: /(?<= (?:contre|bat|battu|face à) )/iy,
  roleAfter: /, une? /y,
  appositionAfter: /, [a-z\d]/y,
  nationalBody:
    /^(?:cour supreme|cour constitutionnelle|senat|congres|parlement|assemblee nationale|banque centrale|ministere d.+)$/,
};
