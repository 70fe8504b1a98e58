import type { Cues } from "../cues.ts";

export const cues: Cues = {
  topics: {
    football: "fútbol futbolista delantero portero centrocampista gol goles",
    tennis: "tenis tenista",
    basketball: "baloncesto",
    baseball: "béisbol",
    cycling: "ciclismo ciclista",
    racing: "piloto",
    sport: "deporte equipo club entrenador jugador jugadores campeonato copa torneo liga",
    politics: `presidente presidenta ministro ministra diputado diputada senador gobierno
      elecciones alcalde canciller parlamento`,
    military: "ejército militar militares soldados",
    law: "juez abogado tribunal fiscal",
    business: "empresa compañía empresario multimillonario banco bolsa acciones",
    science: "científico investigador físico",
    education: "profesor universidad",
    religion: "papa obispo cardenal iglesia",
    royalty: "rey reina príncipe princesa",
    music: "cantante músico rapero álbum canción",
    screen: "actor actriz cineasta película cine",
    writing: "escritor escritora periodista novela",
    private: "vecino vecina fontanero enfermera agricultor jubilado jubilada estudiante",
  },
  placeBefore: /(?<= (?:en|desde|cerca de) |\()/iy,
  teamBefore: /(?<= (?:contra|ante|venció a|derrotó a) )/iy,
  roleAfter: /, una? /y,
  appositionAfter: /, [a-z\d]/y,
  nationalBody:
    /^(?:corte suprema|tribunal supremo|(?:corte|tribunal) constitucional|senado|congreso|parlamento|asamblea nacional|camara de diputados|banco central|gobierno|ministerio d.+)$/,
};
