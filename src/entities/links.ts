import type { Link } from "../document/group.ts";
import type { KnowledgeBase } from "../knowledge/knowledge_base.ts";
import { Form } from "../knowledge/thing.ts";
import { NameLinker } from "./name_linker.ts";
import { cachedByName, type Name, nameOf } from "./names.ts";
import { PLACE_WEIGHTS, PlaceCandidates } from "./place_candidates.ts";
import { type Choice, PlaceLinker } from "./place_linker.ts";
import type { Doc, Group, Stage } from "./doc.ts";

/** No link is better than a wrong one. */
const LEAST_CONFIDENCE = 0.55;
/** The rank of the bundled international bodies, and that of a town of 100,000 people. */
const [LEAST_BODY_RANK, LARGE_PLACE] = [9, 5];
const MOST_CACHED = 4000;

const LANGUAGE_BEFORE = /(?<=\b(?:in|into|from|speaks?|speaking|spoke|learn|fluent) )/iy;
const WORD_AFTER = / (?!and\b|or\b|as\b|to\b|at\b|on\b|in\b|by\b|with\b)\p{L}/uy;
const LANGUAGE_AFTER = /[ -](?:language|speak|translation|word)/y;

/** Gives groups the ids and links of a knowledge base. */
export class Linker {
  readonly #candidates: PlaceCandidates;
  readonly #places: PlaceLinker;
  readonly #names: NameLinker;
  readonly #things = new Map<number, { id: string; link: Omit<Link, "confidence"> }>();

  constructor(private readonly kb: KnowledgeBase, weights = PLACE_WEIGHTS) {
    this.#candidates = new PlaceCandidates(kb, weights);
    this.#places = new PlaceLinker(this.#candidates);
    this.#names = new NameLinker(kb);
  }

  readonly standsAlone = (name: Name): boolean => this.#names.standsAlone(name);

  readonly stage: Stage = (doc) => {
    const places: [Group, Name][] = [], others: [Group, Name][] = [];
    for (const group of doc.groups) {
      const name = this.#readingOf(group.name), { role } = name;
      if (role === "amount" || role === "time") continue;
      const isPlace = role === "place" ||
        (role === "nationality" || role === "miscellaneous") &&
          this.#candidates.of(name).length > 0 && !isLanguage(doc, group);
      (isPlace ? places : others).push([group, name]);
    }

    const countries = new Set<string>();
    this.#places.resolve(doc, places).forEach((choice, i) => {
      const [group, { role }] = places[i];
      this.#link(group, choice, role === "place" ? undefined : "nationality");
      if (group.link?.country) countries.add(group.link.country);
    });
    for (const [group, name] of others) {
      this.#link(group, this.#names.resolve(name, { doc, group, countries }));
    }
  };

  /** The id of what a name means with no document around it, if that is clear. */
  idOf(name: Name): string | undefined {
    name = name.base ? name : this.#readingOf(name);
    const choice = name.role === "place" ? this.#places.likeliest(name) : this.#names.resolve(name);
    return choice && choice.confidence >= LEAST_CONFIDENCE
      ? this.#thing(choice.thing).id
      : undefined;
  }

  /** The name that a group is looked up by. */
  #readingOf(name: Name): Name {
    if (!name.base && name.role !== "place") return name;
    return this.#reread(name);
  }

  readonly #reread = cachedByName((name) =>
    name.base ? this.#baseOf(name) : this.#bodyOf(name) ?? name
  );

  /** Models often call a union of states a place. The `EU` is then still not the town of Eu. */
  #bodyOf(place: Name): Name | undefined {
    const things = this.kb.find(place.key);
    const isBody = things.some(({ kind, rank, form }) =>
      kind === "organisation" && rank >= LEAST_BODY_RANK &&
      (form === Form.acronym ? place.inCapitals : place.words.length > 1)
    );
    const isRivalled = things.some(({ role, rank }) => role === "place" && rank >= LARGE_PLACE);
    return isBody && !isRivalled ? nameOf(place.text, place.type, "organisation") : undefined;
  }

  /** A compound's type says nothing of its base, which is taken for what is best known by that name. */
  #baseOf(compound: Name): Name {
    const readings = (["nationality", "place", "organisation"] as const)
      .map((role) => nameOf(compound.base!, compound.type, role));
    const [people, place, organisation] = readings;
    if (this.#candidates.of(people).length > 0) return people;
    const confidence = this.#places.likeliest(place)?.confidence ?? 0;
    return confidence > (this.#names.resolve(organisation)?.confidence ?? 0) ? place : organisation;
  }

  #link(group: Group, choice: Choice | undefined, via?: Group["via"]): void {
    if (!choice || choice.confidence < LEAST_CONFIDENCE) return;
    const { id, link } = this.#thing(choice.thing);
    group.id = id;
    group.link = { ...link, confidence: Math.min(0.99, Math.round(choice.confidence * 100) / 100) };
    group.via = group.name.base ? "compound" : via;
  }

  #thing(index: number): { id: string; link: Omit<Link, "confidence"> } {
    let known = this.#things.get(index);
    if (known) return known;
    const { id, name, kind, wikidata, geonames, country, lat, lon, ticker, cik } = this.kb
      .describe(index);
    const link: Omit<Link, "confidence"> = { name, kind };
    if (wikidata) link.wikidata = wikidata;
    if (geonames) link.geonames = geonames;
    if (country) link.country = country;
    if (lat !== undefined) link.lat = lat, link.lon = lon;
    if (ticker) link.ticker = ticker;
    if (cik) link.cik = cik;
    if (this.#things.size >= MOST_CACHED) this.#things.clear();
    this.#things.set(index, known = { id, link });
    return known;
  }
}

/** Whether every mention is like the `French` of `in French` or `French-language`. */
function isLanguage({ entities, texts }: Doc, { mentions }: Group): boolean {
  return mentions.every((index) => {
    const { start, end } = entities[index], text = texts[index];
    LANGUAGE_BEFORE.lastIndex = start, WORD_AFTER.lastIndex = LANGUAGE_AFTER.lastIndex = end;
    return LANGUAGE_AFTER.test(text) ||
      text[end - 1] !== "s" && LANGUAGE_BEFORE.test(text) && !WORD_AFTER.test(text);
  });
}
