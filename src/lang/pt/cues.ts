import type { Cues } from "../cues.ts";

export const cues: Cues = {
  topics: {
    football: "futebol futebolista atacante avançado goleiro gol gols golo golos",
    tennis: "tênis ténis tenista",
    basketball: "basquete basquetebol",
    cycling: "ciclismo ciclista",
    racing: "piloto",
    sport: `esporte desporto equipa time clube treinador jogador jogadores campeonato copa
      taça torneio liga`,
    politics: `presidente ministro ministra primeiro-ministro deputado deputada senador governo
      eleições prefeito chanceler parlamento`,
    military: "exército militar militares soldados",
    law: "juiz advogado tribunal procurador",
    business: "empresa companhia empresário bilionário banco bolsa ações",
    science: "cientista pesquisador físico",
    education: "professor universidade",
    religion: "papa bispo cardeal igreja",
    royalty: "rei rainha príncipe princesa",
    music: "cantor cantora músico álbum canção",
    screen: "ator atriz cineasta filme cinema",
    writing: "escritor escritora jornalista romance",
    private: `morador moradora vizinho vizinha enfermeira agricultor aposentado aposentada
      estudante`,
  },
  placeBefore: /(?<= (?:em|no|na|nos|perto de) |\()/iy,
  teamBefore: /(?<= (?:contra|contra o|contra a|venceu o|venceu a) )/iy,
  roleAfter: /, uma? /y,
  appositionAfter: /, [a-z\d]/y,
  nationalBody:
    /^(?:supremo tribunal|suprema corte|tribunal constitucional|senado|congresso|parlamento|assembleia nacional|camara dos deputados|banco central|governo|ministerio d.+)$/,
};
