import { Form } from "../knowledge/entry.ts";
import { foreignKey, idKey, tickerKey } from "../knowledge/index_keys.ts";
import type { KnowledgeBase } from "../knowledge/knowledge_base.ts";
import { en } from "../lang/en/mod.ts";
import { cuesOf } from "../lang/cues.ts";
import type { Language } from "../lang/language.ts";
import type { Doc, Group, Stage } from "./doc.ts";
import { type Facts, factsReader, type Known } from "./entry_facts.ts";
import { Evidence, matchesAt } from "./link_evidence.ts";
import { LINK_WEIGHTS } from "./link_features.ts";
import { type NameCandidate, NameCandidates } from "./name_candidates.ts";
import { type Answer, byPrior, NameLinker, type Question } from "./name_linker.ts";
import { cachedByNameIn } from "./name_cache.ts";
import { type Name, nameOf } from "./names.ts";
import { bodyId } from "./national_bodies.ts";
import { PLACE_WEIGHTS, PlaceCandidates } from "./place_candidates.ts";
import { areaOfMention } from "./place_cues.ts";
import { type Choice, PlaceLinker } from "./place_linker.ts";
import { splitGroups, withMentions } from "./split_groups.ts";

/** No link is better than a wrong one. */
const MIN_CONFIDENCE = 0.55;
/** The rank of the bundled international bodies, and that of a town of 100,000 people. */
const [MIN_BODY_RANK, LARGE_PLACE] = [9, 5];
/** From these ranks on, a word or a longer name is not taken as short for one that starts with it. */
const [WELL_KNOWN_WORD, WELL_KNOWN_NAME] = [6.3, 4.5];

/** How much a text has to be of sport for a place to be taken for a team. */
const MIN_SPORT = 0.33;
/** How much a text has to be of a state or a county for its `Senate` not to be the country's. */
const MIN_REGIONAL = 0.5;

export interface LinkerOptions {
  placeWeights?: typeof PLACE_WEIGHTS;
  linkWeights?: typeof LINK_WEIGHTS;
  /** Hears each document's answers, to fit the weights on. */
  onAnswers?: (doc: Doc, answers: Answer[]) => void;
}

/** Gives groups the ids and links of a knowledge base. */
export class Linker {
  readonly #factsOf: (entry: number) => Facts;
  readonly #placeCandidates: PlaceCandidates;
  readonly #nameCandidates: NameCandidates;
  readonly #places: PlaceLinker;
  readonly #names: NameLinker;

  constructor(private readonly kb: KnowledgeBase, private readonly options: LinkerOptions = {}) {
    const { placeWeights = PLACE_WEIGHTS, linkWeights = LINK_WEIGHTS } = options;
    this.#factsOf = factsReader(kb);
    this.#placeCandidates = new PlaceCandidates(kb, placeWeights);
    this.#nameCandidates = new NameCandidates(kb, this.#factsOf, linkWeights);
    this.#places = new PlaceLinker(this.#placeCandidates);
    this.#names = new NameLinker(kb, this.#nameCandidates);
  }

  readonly standsAlone = (name: Name): boolean =>
    this.#nameCandidates.of(name, en).candidates.some(({ shape, rank, features }) =>
      !features.variant && !features.swappedType &&
      (shape === "organisation"
        ? rank >= WELL_KNOWN_NAME
        : ["word", "acronym", "surname", "person"].includes(shape) && rank >= WELL_KNOWN_WORD)
    );

  readonly stage: Stage = (doc) => {
    this.#linkPlaces(doc);
    this.#linkNames(doc);
  };

  #linkPlaces(doc: Doc): void {
    const { lang } = doc;
    const namesakes = splitGroups(
      doc,
      ({ name }) => name.role === "place",
      (index) => areaOfMention(this.#placeCandidates, doc, index),
    );
    const places: [Group, Name][] = [], homes = new Set<number>();
    for (const group of doc.groups) {
      const name = this.#readingOf(group.name, lang), { role } = name;
      const isPlace = role === "place" ||
        (role === "nationality" || role === "miscellaneous") &&
          this.#placeCandidates.of(name, lang).length > 0 && !isLanguage(doc, group);
      if (isPlace) places.push([group, name]);
      else if (role !== "amount" && role !== "time" && role !== "other") {
        homes.add(this.#homeOf(name, lang));
      }
    }
    this.#places.resolve(doc, places, namesakes, homes).forEach((choice, i) => {
      const [group, { role }] = places[i];
      this.#link(group, choice, role === "place" ? undefined : "nationality");
    });
  }

  /** The entry of the country that a name is from, where the name alone tells. Else -1. */
  readonly #homeOf = cachedByNameIn((name, lang): number => {
    const { candidates, country } = this.#nameCandidates.of(name, lang),
      [best] = byPrior(candidates);
    const code = country ??
      (best?.confidence >= MIN_CONFIDENCE ? this.#factsOf(best.entry).link.country : undefined);
    return code && this.kb.find(idKey(`admin:${code}`))[0]?.entry || -1;
  });

  #linkNames(doc: Doc): void {
    const { lang } = doc, evidence = new Evidence(doc);
    const read = ({ name }: Group) => this.#nameCandidates.of(this.#readingOf(name, lang), lang);
    const isBody = (group: Group) =>
      group.name.role === "organisation" && read(group).body !== undefined;
    splitGroups(doc, isBody, (index) => evidence.countryBeside(index));

    const asked: Group[] = [], questions: Question[] = [];
    for (const group of doc.groups) {
      const name = this.#readingOf(group.name, lang), { role } = name;
      if (role === "amount" || role === "time" || group.link && role !== "place") continue;
      let { mentions } = group, { candidates, country } = read(group);
      if (country) evidence.addCountry(country, 1);
      if (role !== "place" && candidates.some(isTeam) && evidence.sport < MIN_SPORT) {
        candidates = this.#outsideSport(name, lang);
      }
      if (role === "place") {
        const isKnown = this.#placeCandidates.of(name, lang).length > 0;
        candidates = candidates.filter(({ shape, features }) =>
          shape === "side"
            ? evidence.sport >= MIN_SPORT
            : !isKnown && !["short", "generic", "surname"].includes(shape) && !features.variant
        );
        if (candidates.some(({ shape }) => shape === "side")) {
          mentions = mentions.filter((i) => !isLocative(doc, i));
        }
        if (mentions.length === 0 || group.link && candidates.length === 0) continue;
      }
      asked.push(group);
      questions.push({ name, mentions, candidates });
    }

    const answers = this.#names.resolve(questions, evidence), count = doc.groups.length;
    this.options.onAnswers?.(doc, answers);
    answers.forEach(({ best, confidence, mentions }, i) => {
      const group = asked[i];
      if (best && confidence >= MIN_CONFIDENCE) {
        return this.#link(withMentions(doc, group, mentions), { entry: best.entry, confidence });
      }
      if (group.name.role === "organisation" && evidence.sport < MIN_SPORT) {
        this.#link(group, this.#countryOf(group.name, lang) || undefined);
      }
      if (!isBody(group)) return;
      const country = read(group).country ?? evidence.beside(mentions).country ??
        (evidence.regional < MIN_REGIONAL ? evidence.mainCountry : undefined);
      if (country) group.id = bodyId(read(group).body!, country);
    });
    if (doc.groups.length > count) doc.groups.sort((a, b) => a.mentions[0] - b.mentions[0]);
  }

  /** Models call a country an organisation where it acts as one, or where they do not know it. */
  readonly #countryOf = cachedByNameIn(({ text, type }, lang): Choice | false => {
    const [best] = this.#places.byPrior(nameOf(text, type, "place", lang.code), lang);
    return best && this.#factsOf(best.entry).link.kind === "country" ? best : false;
  });

  /** Outside sport, a country's name is not its team's. */
  #outsideSport(name: Name, lang: Language): NameCandidate[] {
    const { candidates } = this.#nameCandidates.of(name, lang);
    const isCountry = candidates.some(isTeam) && this.#countryOf(name, lang);
    return isCountry ? candidates.filter((each) => !isTeam(each)) : candidates;
  }

  /** What a name may mean with no document around it, best first. */
  candidatesOf(name: Name, lang: Language = en): (Known & { confidence: number })[] {
    name = name.base ? name : this.#readingOf(name, lang);
    const choices = name.role === "place"
      ? this.#places.byPrior(name, lang)
      : byPrior(this.#outsideSport(name, lang));
    return choices.map(({ entry, confidence }) => ({ ...this.#known(entry), confidence }));
  }

  /** The id of what a name means with no document around it, if that is clear. */
  idOf(name: Name): string | undefined {
    const [best] = this.candidatesOf(name);
    return best?.confidence >= MIN_CONFIDENCE ? best.id : undefined;
  }

  /** The entry that has this id, or this among its identifiers. */
  byId(id: string): Known | undefined {
    const entry = this.kb.withId(id);
    return entry === undefined ? undefined : this.#known(entry);
  }

  byTicker(ticker: string): Known | undefined {
    const [listed] = this.kb.find(tickerKey(ticker.toUpperCase().replace(/\.(?=[AB]$)/, "-")));
    return listed && this.#known(listed.entry);
  }

  #known(entry: number): Known {
    const { id, link } = this.#factsOf(entry);
    return { id, link };
  }

  /** The name that a group is looked up by. */
  #readingOf(name: Name, lang: Language): Name {
    return name.base || name.role === "place" ? this.#reread(name, lang) : name;
  }

  readonly #reread = cachedByNameIn((name, lang) =>
    name.base ? this.#baseOf(name, lang) : this.#bodyOf(name, lang) ?? name
  );

  /** Models often call a union of states a place. The `EU` is then still not the town of Eu. */
  #bodyOf(place: Name, { code }: Language): Name | undefined {
    const entries = [...this.kb.find(place.key), ...this.kb.find(foreignKey(code, place.key))];
    const isBody = entries.some(({ kind, rank, form }) =>
      kind === "organisation" && rank >= MIN_BODY_RANK &&
      (form === Form.acronym ? place.inCapitals : form <= Form.alias && place.words.length > 1)
    );
    const isRivalled = entries.some(({ role, rank }) => role === "place" && rank >= LARGE_PLACE);
    return isBody && !isRivalled ? nameOf(place.text, place.type, "organisation", code) : undefined;
  }

  /** A compound's type says nothing of its base, which is taken for what is best known by that name. */
  #baseOf(compound: Name, lang: Language): Name {
    const [people, ...readings] = (["nationality", "place", "organisation", "person"] as const)
      .map((role) => nameOf(compound.base!, compound.type, role));
    if (this.#placeCandidates.of(people, lang).length > 0) return people;
    const [place, organisation, person] = readings.map((name) =>
      this.candidatesOf(name, lang)[0]?.confidence ?? 0
    );
    return readings[place > Math.max(organisation, person) ? 0 : person > organisation ? 2 : 1];
  }

  #link(group: Group, choice: Choice | undefined, via?: Group["via"]): void {
    if (!choice || choice.confidence < MIN_CONFIDENCE) return;
    const { id, link } = this.#factsOf(choice.entry);
    group.id = id;
    group.link = { ...link, confidence: Math.min(0.99, Math.round(choice.confidence * 100) / 100) };
    group.via = group.name.base ? "compound" : via;
  }
}

const isTeam = ({ shape }: NameCandidate) => shape === "team";

/** Whether every mention is like the `French` of `in French` or `French-language`. */
function isLanguage({ entities, texts, lang }: Doc, { mentions }: Group): boolean {
  const cues = cuesOf(lang);
  return mentions.every((index) => {
    const { start, end } = entities[index], text = texts[index];
    return matchesAt(cues.languageAfter, text, end) ||
      text[end - 1] !== "s" && matchesAt(cues.languageBefore, text, start) &&
        !matchesAt(cues.nounAfter, text, end);
  });
}

/** Whether a mention is where only a place can be: after `in`, after a town and a comma, or in a dateline. */
function isLocative({ entities, texts, names, lang }: Doc, index: number): boolean {
  const { start, end } = entities[index], text = texts[index];
  const isArea = names[index - 1]?.role === "place" &&
    text.slice(entities[index - 1].end, start).trim() === ",";
  return isArea || matchesAt(cuesOf(lang).placeBefore, text, start) ||
    matchesAt(DATELINE_AFTER, text, end);
}

const DATELINE_AFTER = /(?<=\p{Lu}{3})(?: ?, \p{Lu}| \(\p{Lu}| [-–—]| \d{4}-)/uy;
