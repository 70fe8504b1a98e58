import type { NameWords } from "../name_words.ts";

export const names: NameWords = {
  titles: `mr mrs ms mx miss dr doctor prof professor sir dame lord rev reverend fr hon honorable
    honourable rt president vice prime minister premier chancellor secretary senator sen rep
    representative congressman congresswoman governor gov mayor councillor councilman councilwoman cllr
    ambassador amb commissioner speaker chairman chairwoman chair ceo director deputy acting former gen
    general lt lieutenant col colonel maj capt captain cmdr commander adm admiral brig brigadier sgt
    sergeant cpl corporal pvt detective det inspector insp constable officer sheriff coach ayatollah
    archbishop cardinal rabbi pastor msgr monsignor baroness viscount hrh majesty highness excellency
    shri smt datuk dato`,
  ranks:
    `king queen prince princess crown emperor empress pope lady baron count countess duchess sheikh
    sheik shaikh sultan emir imam mullah maulana bishop father brother sister judge justice chief major
    marshal field first grand his her royal right supreme leader haji sayyid seyyed`,
  honours: `mp mep msp mla kc qc obe mbe cbe kbe dbe phd md esq cpa cfa frs`,
  // English news also brings the particles of Arabic names.
  particles: "al el ul ad ar as ash az bin bint binti ibn ould",
  articles: "the",
  prepositions: "of for on in at",
  and: "and",
  commonStarts: `national international federal central general royal united new first world global
    state city county public north south east west supreme high security health defense defence
    justice labor labour white foreign interior`,
  institutions:
    `foundation trust fund institute university college school academy elementary high middle
    library museum church hospital center centre hall park stadium arena theatre theater county
    township police family prize award`,
  circles: "administration government regime cabinet campaign presidency",
  prefixes: "anti pro non ex",
  suffixes: `based born backed bound controlled era held led made owned run sponsored funded linked
    allied aligned occupied flagged listed brokered affiliated supported built operated administered
    registered area appointed nominated endorsed founded`,
  formerly:
    `formerly formerly_known_as formerly_called formerly_named previously previously_known_as
    previously_called previously_named once_known_as then_known_as also_known_as better_known_as
    now_known_as now_called known_as aka fka dba doing_business_as trading_as`,
};
