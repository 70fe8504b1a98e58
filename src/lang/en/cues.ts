import type { Cues } from "../cues.ts";
import { wordSet } from "../word_set.ts";

export const cues: Cues = {
  // A knowledge base's descriptions are in English, so these words also give its entries' topics.
  topics: {
    football: `football footballer footballers soccer striker midfielder goalkeeper winger defender
      fifa uefa bundesliga liga serie premiership equaliser equalizer relegation offside`,
    gridiron: `football nfl quarterback touchdown touchdowns linebacker cornerback
      interception interceptions tailback lineman`,
    baseball: `baseball mlb inning innings pitcher pitched homer homers homered shortstop outfielder
      baseman bullpen rbi rbis catcher slugger strikeouts`,
    basketball: "basketball nba wnba rebounds rebound dunk layup pointers",
    hockey: "hockey nhl puck goalie goaltender defenseman defenceman",
    cricket:
      `cricket cricketer cricketers wicket wickets batsman batsmen bowler bowlers bowled innings
      overs odi lbw stumps spinner wicketkeeper`,
    rugby: "rugby scrum flyhalf lineout flanker scrumhalf",
    tennis: "tennis wimbledon atp wta seeded unseeded tiebreak tiebreaker singles forehand",
    golf: "golf golfer golfers birdie birdies bogey bogeys putt pga fairway",
    racing: "racing racer nascar prix motorcycle motorsport laps indycar jockey",
    cycling: "cycling cyclist cyclists peloton rider riders giro vuelta",
    fighting:
      "boxing boxer wrestler wrestling heavyweight middleweight welterweight bout ufc sumo judoka",
    athletics:
      `athletics athlete sprinter runner marathon hurdler hurdles jumper thrower vaulter putter
      decathlete swimmer swimming gymnast gymnastics skier skiing skater skating rower olympic olympics
      medallist medalist volleyball badminton squash snooker chess fencer`,
    sport: `sport sports coach coaches player players team club league championship championships
      tournament champion champions playoff playoffs semifinal semifinals quarterfinal quarterfinals
      scored scorer match matches cup standings stadium referee halftime teammate teammates goals`,
    politics: `politician politicians political politics president presidential minister ministers
      ministry premier chancellor senator senate sen rep gov governor mayor congressman congresswoman
      congress lawmaker lawmakers legislator legislature parliament parliamentary mp election elections
      party opposition government diplomat ambassador envoy secretary leader statesman democrat
      democrats republican republicans candidate cabinet activist dissident`,
    military: `military army navy troops soldier soldiers gen admiral colonel col commander marshal
      militant militants rebel rebels armed airstrike missile insurgent terrorist`,
    law: "judge justice lawyer attorney jurist prosecutor court barrister solicitor",
    business: `businessman businesswoman business entrepreneur executive ceo chairman founder
      billionaire investor investors banker bank economist company companies corporation firm shares
      stock profit revenue earnings sales shareholders manufacturer retailer airline merger tycoon`,
    science: `scientist scientists physicist chemist biologist mathematician astronomer engineer
      inventor researcher researchers research astronaut physician psychologist geologist geneticist`,
    education: `professor prof scholar academic university college educational educator historian
      philosopher sociologist students campus`,
    religion: `pope bishop archbishop cardinal priest pastor rabbi imam cleric ayatollah theologian
      church religious saint monk missionary rev`,
    royalty:
      "king queen prince princess emperor empress duke duchess royal monarch sultan emir ruler",
    music: `singer songwriter musician guitarist drummer pianist bassist rapper composer conductor
      band album albums song songs music concert vocalist soprano tenor violinist saxophonist grammy
      cultural`,
    screen: `actor actress actors film films movie movies filmmaker screenwriter producer comedian
      entertainer television tv hollywood starring sitcom presenter host oscar celebrity cultural`,
    writing: `author writer novelist poet playwright journalist columnist editor critic novel book
      commentator broadcaster newspaper magazine news cultural`,
    art: "painter artist sculptor architect photographer illustrator designer cartoonist cultural",
    regional: "state legislature statehouse statewide gov county",
    private:
      `resident neighbor neighbour plumber electrician carpenter mechanic nurse pupil waitress
      waiter cashier janitor trucker shopkeeper hairdresser dentist retiree pensioner
      homeowner parishioner firefighter paramedic constable trooper patrolman motorist passenger`,
    staff:
      `farmer teacher student sophomore clerk builder accountant volunteer sergeant sgt detective
      det sheriff police superintendent principal councilman councilwoman councillor alderman trustee
      spokesman spokeswoman spokesperson analyst trader dealer witness`,
  },
  placeBefore: /(?<=\b(?:in|at|near|from|of|across|around|outside|throughout) (?:the )?|\( ?)/iy,
  teamBefore:
    /(?<=\b(?:against|beat|beats|beating|beaten by|defeat(?:ed|s|ing)?|vs?\.?|versus|over|face[sd]?|play(?:s|ed)?|hosts?|(?:lost|loss|lose) to|(?:draw|drew) with|\d) (?:the )?)/iy,
  teamAfter:
    / (?:\d|\( ?\d|(?:beat|beats|defeat(?:ed|s)?|won|wins?|lost|drew|led|scored|play(?:ed)?|vs?\.?|versus|were|have|are|captain|coach|manager|skipper|striker|midfielder|defender|goalkeeper|squad|side|team|fans|innings)\b)/iy,
  roleAfter: /(?:, \d\d)?(?:,| is) an? /y,
  ageBefore: /(?<=\d-year-old )/y,
  ageAfter: /,? \(?\d\d\)?,|, (?:an? |aged? )?\d\d\b/y,
  appositionAfter: /,? (?:an? |the |who |is |was |\d)|, [a-z]/y,
  commonAcronyms: wordSet(
    `ai am atm cbd cd ceo cfo coo cpi cto dj dna dvd er esg etf ev faq gdp gmt gp
    gps hiv hr icu id ied ipo it lng llc md mba mla mp mph mri mvp ngo pc pdf phd pm pr sms suv tv
    usb vat vip vp vr`,
  ),
  commonNouns: wordSet(
    `academy airport bay beach border bridge canal castle cathedral channel chapel
    church college colony commonwealth continent crown empire federation forest harbor harbour hill
    hospital island junction kingdom lake mall market mission mountain ocean palace park peninsula
    plaza port province republic river square state station street temple tower union valley village
    administration agency assembly association authority bank board bureau city club commission
    committee company council county court department foundation group institute ministry office party
    police school society university`,
  ),
  articleBefore: /(?<=\b[Tt]he )/y,
  provinceBefore: /(?<=\b(?:state|province|region|governor) of )/iy,
  provinceAfter: / (?:state|province|region|oblast|governorate|gov\.?|governor)(?![a-z])/iy,
  countyAfter: / (?:county|parish)\b/iy,
  conjunctionAfter: /,? (?:and|or) (?=\p{Lu})/uy,
  languageAfter: /[ -](?:language|speak|translation|word)/y,
  languageBefore: /(?<=\b(?:in|into|from|speaks?|speaking|spoke|learn|fluent) )/iy,
  nounAfter: / (?!and\b|or\b|as\b|to\b|at\b|on\b|in\b|by\b|with\b)\p{L}/uy,
  placeWords: [
    [/^(?:republic|kingdom) of /, ["country", "province"]],
    [/^(?:state|province) of | (?:state|province|region|oblast|governorate|prefecture)$/, [
      "province",
    ]],
    [/^city of | city$/, ["city"]],
  ],
  nationalBody: new RegExp(
    "^(?:(?:supreme|constitutional|high|federal) court|court of appeals?|senate|congress|parliament|" +
      "(?:national|legislative) assembly|national congress|house of (?:representatives|commons)|" +
      "chamber of deputies|cabinet|government|treasury|(?:central|reserve) bank|army|navy|air force|" +
      "armed forces|coast guard|national (?:guard|police|security council)|red cross|" +
      "elect(?:ion|oral) commission|(?:[a-z]+ ){1,4}ministry|" +
      "(?:communist|socialist|labou?r|liberal|conservative|democratic|green|social democratic) party)$",
  ),
  bodyForms: [
    [/^ministry (?:of|for) (?:the )?(.+)$/, "$1 ministry"],
    [/^department of (?:the )?(.+)$/, "$1 department"],
    [/^(?:foreign|external) affairs /, "foreign "],
    [/^internal affairs /, "interior "],
    [/^national defense /, "defense "],
  ],
};
