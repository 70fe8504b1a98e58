// Model-written sentence frames in other languages, with the roles of those in news.ts.

export const FOREIGN_FRAMES: Record<string, string[]> = {
  fr: [
    "{first} {surname}, qui dirige le groupe {company}, est arrivée hier soir à {town}.",
    "Selon le maire de {town}, les travaux du port dureront encore au moins {number} mois.",
    "L'entreprise {company} a annoncé qu'elle supprimerait {number} postes en Belgique.",
    "Les syndicats reprochent à {surname} de ne pas les avoir reçus avant le vote.",
  ],
  de: [
    "{first} {surname} übernimmt im Frühjahr die Leitung der {company} AG in {town}.",
    "Nach Angaben der Polizei bleibt die Brücke bei {town} noch {number} Tage gesperrt.",
    "Der Konzern {company} will künftig {number} Prozent mehr nach Österreich liefern.",
    "Zu den Vorwürfen der Gewerkschaft wollte sich {surname} zunächst nicht äußern.",
  ],
  es: [
    "{first} {surname}, presidenta de {company}, llegó ayer por la mañana a {town}.",
    "El alcalde de {town} aseguró que las obras del puerto durarán {number} meses más.",
    "La empresa {company} trasladará {number} empleos a México a partir del año que viene.",
    "Los sindicatos acusan a {surname} de no haberlos escuchado antes de la votación.",
  ],
  pt: [
    "{first} {surname}, que preside à {company}, chega amanhã de manhã a {town}.",
    "A câmara de {town} informou que a ponte ficará fechada durante {number} dias.",
    "As exportações da {company} para o Brasil subiram {number} por cento no último ano.",
    "Os trabalhadores dizem que {surname} não respondeu ao pedido de uma reunião.",
  ],
  it: [
    "{first} {surname}, che guida il gruppo {company}, è arrivata ieri sera a {town}.",
    "Il sindaco di {town} ha detto che i lavori del porto dureranno altri {number} mesi.",
    "La società {company} trasferirà {number} dipendenti in Svizzera entro l'estate.",
    "I sindacati hanno chiesto a {surname} un incontro, ma non c'è ancora una data.",
  ],
  nl: [
    "{first} {surname} wordt volgend voorjaar de nieuwe topvrouw van {company} in {town}.",
    "Volgens de burgemeester van {town} blijft de brug nog {number} dagen gesloten.",
    "Het bedrijf {company} verplaatst dit jaar {number} banen naar Duitsland.",
    "De vakbonden zeggen dat {surname} niet op hun brief heeft gereageerd.",
  ],
  ru: [
    "Глава компании Ирина Велесова вчера вечером прибыла в Самару на переговоры.",
    "По словам мэра, ремонт моста через Волгу продлится ещё {number} дней.",
    "За год поставки в Казахстан выросли на {number} процентов, сообщили на заводе.",
    "Профсоюз попросил о встрече, но её дата пока не назначена.",
  ],
};
