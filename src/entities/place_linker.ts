// Resolves a document's places together. Each candidate has a score: what is known of it beforehand,
// what the words beside its mentions say, and how much of the document lies around it. A softmax over
// a name's candidates and "none of them" gives the confidence.

import type { Language } from "../lang/language.ts";
import type { Name } from "./names.ts";
import { type Options, type Place, type PlaceCandidates, ROW } from "./place_candidates.ts";
import { readCues } from "./place_cues.ts";
import type { Doc, Group } from "./doc.ts";

/** An entry that a group may name, and how likely that is. */
export interface Choice {
  entry: number;
  confidence: number;
}

interface Question extends Options {
  /** For each place, the share of this name's vote that it holds now. */
  votes: number[];
  choice?: Choice;
}

/** Votes are whole numbers, so that taking them back leaves nothing for the next document. */
const VOTE = 1024;
const ROUNDS = 2;
/** A name that is this sure by itself is not asked again until the last round. */
const SURE = 0.995;

export class PlaceLinker {
  /** By area, the votes for what lies in it or is it. */
  readonly #inside: Int32Array;
  /** By entry, the votes for it alone. */
  readonly #named: Int32Array;
  readonly #cells = new Int32Array(183 * ROW);

  constructor(private readonly candidates: PlaceCandidates) {
    const { kb } = candidates;
    this.#inside = new Int32Array(kb.columns.kinds.length);
    this.#named = new Int32Array(kb.columns.kinds.length);
  }

  /** The places of a name that stands alone, best first. */
  byPrior(name: Name, lang: Language): Choice[] {
    const places = this.candidates.of(name, lang), { none } = this.candidates.weights;
    const total = places.reduce((sum, { prior }) => sum + Math.exp(prior), Math.exp(none));
    return places.map(({ entry, prior }) => ({ entry, confidence: Math.exp(prior) / total }))
      .sort((a, b) => b.confidence - a.confidence);
  }

  #ask(name: Name, lang: Language): Question {
    const places = this.candidates.of(name, lang);
    const scores = places.map(({ prior }) => prior);
    return { places, scores, votes: places.map(() => 0), choice: undefined };
  }

  /**
   * The likeliest place for each of `asked`: groups, each with the name to look it up by.
   * `namesakes` are known to differ from others of their name. `homes` are the entries of the
   * countries that the document's people and organisations are from, or -1.
   */
  resolve(
    doc: Doc,
    asked: [Group, Name][],
    namesakes: ReadonlySet<Group>,
    homes: ReadonlySet<number>,
  ): (Choice | undefined)[] {
    // A name under two types, such as GPE and LOC, is one question, or it would vouch for itself.
    const byKey = new Map<string, Question>(), questions: Question[] = [];
    const questionOf = asked.map(([group, name]) => {
      const question = this.#ask(name, doc.lang), same = byKey.get(name.key);
      if (same && !namesakes.has(group) && hasSamePlaces(same, question)) return same;
      byKey.set(name.key, question);
      questions.push(question);
      return question;
    });
    const byMention: Question[] = [];
    asked.forEach(([{ mentions }], i) =>
      mentions.forEach((index) => byMention[index] = questionOf[i])
    );
    asked.forEach(([group, name], i) => {
      if (questionOf[i].places.length > 0) {
        readCues(this.candidates, doc, group, name, byMention);
      }
    });

    // Other places say more than the names do.
    for (const { places, scores } of questions.length === 1 ? questions : []) {
      if (!places.some(({ kind }) => kind === "country")) continue;
      places.forEach(({ kind, country }, i) => {
        const isLikely = (kind === "province" || kind === "country") && country >= 0 &&
          homes.has(country);
        if (isLikely) scores[i] += this.candidates.weights.home;
      });
    }
    for (let round = 0; round <= ROUNDS; round++) {
      for (const question of questions) {
        const isSure = round < ROUNDS && (question.choice?.confidence ?? 0) > SURE;
        if (question.places.length > 0 && !isSure) this.#decide(question, round > 0);
      }
    }
    for (const question of questions) this.#vote(question, -1);
    return questionOf.map(({ choice }) => choice);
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
    const none = Math.exp(this.candidates.weights.none);
    question.choice = { entry: places[best].entry, confidence: votes[best] / (total + none) };
    // A village that is unlikely by itself is still evidence for its neighbours.
    for (let i = 0; i < places.length; i++) {
      votes[i] = Math.round(VOTE * votes[i] / (total + none / 20));
    }
    this.#vote(question, 1);
  }

  #support({ kind, county, province, country, cell }: Place): number {
    const { weights } = this.candidates, inside = this.#inside;
    let score = 0;
    if (country >= 0) score += weights.inCountry * saturated(inside[country]);
    if (province >= 0) {
      score += weights.inProvince * saturated(inside[province]);
      if (kind !== "province") score += weights.inNamedProvince * saturated(this.#named[province]);
    }
    if (county >= 0) score += weights.inCounty * saturated(inside[county]);
    if (cell < 0) return score;
    let near = 0;
    for (let row = cell - ROW; row <= cell + ROW; row += ROW) {
      near += (this.#cells[row - 1] ?? 0) + (this.#cells[row] ?? 0) + (this.#cells[row + 1] ?? 0);
    }
    return score + weights.nearby * saturated(near);
  }

  #vote({ places, votes }: Question, sign: 1 | -1): void {
    for (let i = 0; i < places.length; i++) {
      const vote = sign * votes[i];
      if (vote === 0) continue;
      const { entry, county, province, country, cell } = places[i];
      this.#named[entry] += vote;
      if (county >= 0) this.#inside[county] += vote;
      if (province >= 0) this.#inside[province] += vote;
      if (country >= 0) this.#inside[country] += vote;
      if (cell >= 0) this.#cells[cell] += vote;
    }
  }
}

function hasSamePlaces({ places: a }: Question, { places: b }: Question): boolean {
  return a.length === b.length &&
    a.every(({ entry, form }, i) => entry === b[i].entry && form === b[i].form);
}

/** 1 for one sure vote, and never more than 1.5. */
function saturated(votes: number): number {
  return 1.5 * votes / (votes + VOTE / 2);
}
