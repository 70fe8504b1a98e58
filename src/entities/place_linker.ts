// Resolves a document's places together. Each candidate has a score: what is known of it beforehand,
// what the words beside its mentions say, and how much of the document lies around it. A softmax over
// a name's candidates and "none of them" gives the confidence.

import type { Candidate, KnowledgeBase } from "../knowledge/knowledge_base.ts";
import { NO_POSITION, PER_DEGREE } from "../knowledge/layout.ts";
import { keyOf, wordsOf } from "../knowledge/name_key.ts";
import { Form } from "../knowledge/thing.ts";
import type { Name } from "./names.ts";
import type { Analysis, Group } from "./stage.ts";

/** In units of log odds. `deno task score:entities --fit places` searches for better ones. */
export const PLACE_WEIGHTS = {
  rank: 1.4,
  country: 4,
  province: 0.5,
  county: 0,
  /** A province or a county that is named after one of its towns. */
  namesake: -3,
  variant: -2.5,
  short: -1.5,
  abbreviation: 2,
  none: 6.5,
  contained: 8,
  containing: 5,
  notContained: -7,
  kindWord: 4,
  dateline: 2,
  inCountry: 2,
  inProvince: 2.5,
  inNamedProvince: 1.5,
  inCounty: 1,
  nearby: 2.5,
  earlier: 6,
};

/** A thing that a group may name, and how likely that is. */
export interface Choice {
  thing: number;
  confidence: number;
}

interface Place extends Candidate {
  prior: number;
  county: number;
  province: number;
  country: number;
  /** Its square of one degree, or -1. */
  cell: number;
}

interface Question {
  places: Place[];
  /** For each place, its score before the rest of the document is heard. */
  scores: number[];
  /** For each place, the share of this name's vote that it holds now. */
  votes: number[];
  choice?: Choice;
}

/** Votes are whole numbers, so that taking them back leaves nothing for the next document. */
const VOTE = 1024;
const ROUNDS = 2;
const AREA_AFTER = /, {1,2}(\p{Lu}[\p{L}.]+)/uy;
const LIST_GOES_ON = /,? (?:and|or) \p{Lu}/uy;
const KIND_AFTER = / (?:(state|province|region|oblast|governorate)|(county|parish))\b/iy;
const KIND_BEFORE = /(?<=\b(?:state|province|region) of )/iy;

export class PlaceLinker {
  readonly #places = new WeakMap<Name, Place[]>();
  /** By area, the votes for what lies in it or is it. */
  readonly #inside: Int32Array;
  /** By thing, the votes for it alone. */
  readonly #named: Int32Array;
  readonly #cells = new Int32Array(183 * 362);

  constructor(private readonly kb: KnowledgeBase, private readonly weights = PLACE_WEIGHTS) {
    this.#inside = new Int32Array(kb.columns.kinds.length);
    this.#named = new Int32Array(kb.columns.kinds.length);
  }

  /** The places that a name may stand for. A `nationality` is the people of one, or its adjective. */
  placesOf(name: Name): Place[] {
    let places = this.#places.get(name);
    if (places) return places;
    let found = this.kb.find(name.role === "place" ? name.key : `~${name.key}`);
    if (found.length === 0 && name.role === "place") found = this.#findLoosely(name);
    found = found.filter(({ role, form }) =>
      role === "place" && (form !== Form.acronym || name.inCapitals)
    );
    this.#places.set(name, places = found.map((each) => this.#place(each, found)));
    return places;
  }

  /** `Lexington, Ky.` as one name, or `Kharkiv region` where the base has `Kharkiv Oblast`. */
  #findLoosely({ text, key }: Name): Candidate[] {
    const find = (text: string) => this.kb.find(keyOf(wordsOf(text)));
    const comma = text.indexOf(", ");
    if (comma > 0) {
      const areas = find(text.slice(comma + 2));
      return find(text.slice(0, comma))
        .filter((place) => areas.some((area) => this.kb.liesIn(place.thing, area.thing)))
        .map((place) => ({ ...place, rank: place.rank + 3 }));
    }
    const [, area, town] =
      /^(.+) (?:state|province|region|oblast|governorate|prefecture)$|^(.+) city$/.exec(key) ?? [];
    if (!area && !town) return [];
    return this.kb.find(area ?? town).filter(({ kind }) => kind === (area ? "province" : "city"));
  }

  #place(candidate: Candidate, rivals: Candidate[]): Place {
    const { kb, weights } = this, { thing, kind, form, rank, role } = candidate;
    let prior = weights.rank * rank;
    if (kind === "province" || kind === "county") {
      prior += weights[kind];
      const isNamesake = rivals.some((town) =>
        town.kind === "city" && town.rank > rank - 1.5 && kb.liesIn(town.thing, thing)
      );
      if (isNamesake) prior += weights.namesake;
    } else if (kind !== "city") prior += weights.country;
    if (form === Form.variant) prior += weights.variant;
    else if (form === Form.short) prior += weights.short;
    else if (form === Form.abbreviation) prior += weights.abbreviation;
    const lat = kb.columns.lats[thing], lon = kb.columns.lons[thing];
    const isPoint = lat !== NO_POSITION && (kind === "city" || kind === "county");
    const country = kb.enclosing(thing, "country");
    return {
      thing,
      kind,
      form,
      rank,
      role,
      prior,
      county: kb.enclosing(thing, "county"),
      province: kb.enclosing(thing, "province"),
      country: country >= 0 ? country : kb.enclosing(thing, "territory"),
      cell: isPoint
        ? Math.floor(lat / PER_DEGREE + 91) * 362 + Math.floor(lon / PER_DEGREE + 181)
        : -1,
    };
  }

  /** The likeliest place of a name that stands alone. */
  likeliest(name: Name): Choice | undefined {
    const question = this.#ask(name);
    if (question.places.length > 0) this.#decide(question, false);
    this.#vote(question, -1);
    return question.choice;
  }

  #ask(name: Name): Question {
    const places = this.placesOf(name);
    const scores = places.map(({ prior }) => prior);
    return { places, scores, votes: places.map(() => 0), choice: undefined };
  }

  /** The likeliest place for each of `asked`: groups, each with the name to look it up by. */
  resolve(document: Analysis, asked: [Group, Name][]): (Choice | undefined)[] {
    const questions = asked.map(([, name]) => this.#ask(name));
    const byMention: Question[] = [];
    asked.forEach(([{ mentions }], i) =>
      mentions.forEach((index) => byMention[index] = questions[i])
    );
    asked.forEach(([group, name], i) => {
      if (questions[i].places.length > 0) this.#readCues(document, group, name, byMention);
    });

    for (let round = 0; round <= ROUNDS; round++) {
      for (const question of questions) {
        if (question.places.length > 0) this.#decide(question, round > 0);
      }
    }
    for (const question of questions) this.#vote(question, -1);
    return questions.map(({ choice }) => choice);
  }

  /** Adds to the scores what the words beside a group's mentions say. Each cue counts once. */
  #readCues(document: Analysis, group: Group, name: Name, byMention: Question[]): void {
    const { weights, kb } = this, { places, scores } = byMention[group.mentions[0]];
    let kind: string | undefined, isDateline = false, isQualified = false, followsPlace = false;
    for (const index of group.mentions) {
      const { start, end } = document.entities[index], text = document.texts[index];
      isDateline ||= name.inCapitals && (start === 0 || text[start - 1] === "\n");
      followsPlace ||= text[start - 2] === "," || text[start - 1] === "-" || text[end] === ".";
      if (places.length > 1 && !kind) {
        KIND_AFTER.lastIndex = end, KIND_BEFORE.lastIndex = start;
        const after = KIND_AFTER.exec(text);
        kind = after?.[2] ? "county" : after || KIND_BEFORE.test(text) ? "province" : undefined;
      }
      if (!isQualified && text[end] === "," && name.role === "place") {
        isQualified = this.#readArea(document, index, byMention);
      }
    }
    const earlierId = document.earlierIds?.get(name.key);
    places.forEach((place, i) => {
      if (place.kind === kind) scores[i] += weights.kindWord;
      if (isDateline && place.kind === "city") scores[i] += weights.dateline;
      if (earlierId && kb.describe(place.thing).id === earlierId) scores[i] += weights.earlier;
      if (place.form !== Form.abbreviation || followsPlace || name.text.includes(".")) return;
      scores[i] += weights.notContained;
    });
  }

  /** Reads the `Ontario` of `London, Ontario`, whether or not the model found it. */
  #readArea({ entities, texts }: Analysis, index: number, byMention: Question[]): boolean {
    const { weights, kb } = this, { places, scores } = byMention[index];
    const { seq, end } = entities[index], text = texts[index], next = entities[index + 1];
    let outer = next?.seq === seq && next.start <= end + 3 ? byMention[index + 1] : undefined;
    if (!outer) {
      AREA_AFTER.lastIndex = end;
      const word = AREA_AFTER.exec(text)?.[1];
      if (
        !word?.includes(".") ||
        next?.seq === seq && next.start <= end + 3 && next.end > AREA_AFTER.lastIndex
      ) return false;
      const found = kb.find(keyOf(wordsOf(word))).filter(({ form }) => form === Form.abbreviation);
      outer = {
        places: found.map((each) => this.#place(each, [])),
        scores: found.map(() => 0),
        votes: [],
      };
    }
    if (outer.places === places) return false;
    const areas = outer.places.filter(({ kind, form }) => kind !== "city" || form === Form.acronym);
    const holds = (area: Place, { thing }: Place) =>
      kb.liesIn(thing, area.thing) || area.form === Form.acronym && thing === area.thing;
    const fits = places.map((place) => areas.some((area) => holds(area, place)));
    // In "Texas, Ohio" or "Paris, Italy and Spain", a comma only parts the items of a list.
    LIST_GOES_ON.lastIndex = next?.end ?? 0;
    const isList = LIST_GOES_ON.test(text) ||
      places[0].kind !== "city" && places[0].rank > 5.5 &&
        areas.some(({ kind }) => kind === places[0].kind);
    if (isList && !fits[0]) return false;
    if (
      !fits.includes(true) &&
      !areas.some(({ kind, form }) =>
        kind !== "county" && kind !== "city" && form !== Form.nationality &&
        outer.places[0].kind !== "city"
      )
    ) return false;
    places.forEach(({ kind }, i) => {
      if (fits[i]) scores[i] += weights.contained;
      else if (kind === "city" || kind === "county") scores[i] += weights.notContained;
    });
    outer.places.forEach((area, i) => {
      if (places.some((place) => holds(area, place))) outer.scores[i] += weights.containing;
    });
    return true;
  }

  /** Scores a name's places against the other names' votes, and casts its own anew. */
  #decide(question: Question, inContext: boolean): void {
    const { places, scores, votes } = question;
    this.#vote(question, -1);
    let total = 0, best = 0;
    for (let i = 0; i < places.length; i++) {
      total += votes[i] = Math.exp(scores[i] + (inContext ? this.#support(places[i]) : 0));
      if (votes[i] > votes[best]) best = i;
    }
    const none = Math.exp(this.weights.none);
    question.choice = { thing: places[best].thing, confidence: votes[best] / (total + none) };
    // A village that is unlikely by itself is still evidence for its neighbours.
    for (let i = 0; i < places.length; i++) {
      votes[i] = Math.round(VOTE * votes[i] / (total + none / 20));
    }
    this.#vote(question, 1);
  }

  #support({ kind, county, province, country, cell }: Place): number {
    const { weights } = this, inside = this.#inside;
    let score = 0;
    if (country >= 0) score += weights.inCountry * saturated(inside[country]);
    if (province >= 0) {
      score += weights.inProvince * saturated(inside[province]);
      if (kind !== "province") score += weights.inNamedProvince * saturated(this.#named[province]);
    }
    if (county >= 0) score += weights.inCounty * saturated(inside[county]);
    if (cell < 0) return score;
    let near = 0;
    for (let row = cell - 362; row <= cell + 362; row += 362) {
      near += (this.#cells[row - 1] ?? 0) + (this.#cells[row] ?? 0) + (this.#cells[row + 1] ?? 0);
    }
    return score + weights.nearby * saturated(near);
  }

  #vote({ places, votes }: Question, sign: 1 | -1): void {
    for (let i = 0; i < places.length; i++) {
      const vote = sign * votes[i];
      if (vote === 0) continue;
      const { thing, county, province, country, cell } = places[i];
      this.#named[thing] += vote;
      if (county >= 0) this.#inside[county] += vote;
      if (province >= 0) this.#inside[province] += vote;
      if (country >= 0) this.#inside[country] += vote;
      if (cell >= 0) this.#cells[cell] += vote;
    }
  }
}

/** 1 for one sure vote, and never more than 1.5. */
function saturated(votes: number): number {
  return 1.5 * votes / (votes + VOTE / 2);
}
