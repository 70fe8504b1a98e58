// Resolves a document's people and organisations together. Each name is first scored by itself and
// the text, and then again beside what the others were taken for.

import { Form, OWN_RANK } from "../knowledge/entry.ts";
import { tickerKey } from "../knowledge/index_keys.ts";
import type { KnowledgeBase } from "../knowledge/knowledge_base.ts";
import { wordsOf } from "../knowledge/name_key.ts";
import { TOPICS } from "../lang/cues.ts";
import { parseName } from "../names/parse.ts";
import { type Evidence, isPrivate, saturated } from "./link_evidence.ts";
import { type Features, FIXED_WEIGHTS, scoreOf } from "./link_features.ts";
import type { NameCandidate, NameCandidates } from "./name_candidates.ts";
import type { Name } from "./names.ts";
import type { Choice } from "./place_linker.ts";
import { forTopics } from "./topics.ts";

/** Mentions of one thing, the name to look it up by, and what it may be. */
export interface Question {
  name: Name;
  mentions: number[];
  candidates: NameCandidate[];
}

/** A question with its answer, and for each candidate the features that led there. */
export interface Answer extends Question {
  context: Features[];
  /** For each candidate, the part of its score that is not fitted. */
  fixed: number[];
  best?: NameCandidate;
  confidence: number;
}

/** The sum of some answers' confidence, by what their entries have. */
interface Votes {
  entries: Map<number, number>;
  countries: Map<string, number>;
  topics: Float32Array;
  /** Of people with full names: how many there are, and how many of them the base has. */
  people: number;
  known: number;
}

/** A name of one word is compared with at most this many longer ones that have it. */
const MAX_LONGER = 4;

export class NameLinker {
  constructor(private readonly kb: KnowledgeBase, private readonly candidates: NameCandidates) {}

  resolve(questions: Question[], evidence: Evidence): Answer[] {
    const answers = questions.map((question) => this.#ask(question, evidence));
    const votes = votesOf(answers), longer = longerNames(answers);
    // All are scored against the first round, so that their order does not matter.
    return answers.map((first) => {
      const holders = first.name.words.length === 1 && longer.get(first.name.words[0]) || [];
      const added = this.#addHolders(first, holders);
      if (!added && first.candidates.length === 0) return first;
      const answer = added ? this.#ask({ ...first, candidates: added }, evidence) : { ...first };
      answer.candidates.forEach((candidate, i) =>
        Object.assign(answer.context[i], peerFeatures(candidate, first, holders, votes))
      );
      return this.#decide(answer);
    });
  }

  #ask(question: Question, evidence: Evidence): Answer {
    const { name, mentions } = question, { doc } = evidence;
    const ticker = name.role === "organisation" ? evidence.tickerBeside(mentions) : undefined;
    const candidates = ticker ? this.#withListed(question, ticker) : question.candidates;
    const answer: Answer = {
      name,
      mentions,
      candidates,
      context: [],
      fixed: [],
      best: undefined,
      confidence: 0,
    };
    if (candidates.length === 0) return answer;
    const beside = evidence.beside(mentions);
    const earlierId = doc.earlier?.linkedIds.get(name.key);
    const unsureType = 1 - Math.max(...mentions.slice(0, 8).map((i) => doc.entities[i].confidence));
    const isListed = ({ facts }: NameCandidate) => symbolOf(facts.link.ticker) === ticker;
    const hasListed = ticker !== undefined && candidates.some(isListed);
    for (const candidate of candidates) {
      const { facts, rank } = candidate, features = evidence.features(facts, rank, beside);
      let { fixed } = candidate;
      if (rank < OWN_RANK && isPrivate(facts, beside)) fixed += FIXED_WEIGHTS.privatePerson;
      if (facts.id === earlierId) fixed += FIXED_WEIGHTS.earlier;
      if (hasListed) {
        fixed += isListed(candidate) ? FIXED_WEIGHTS.ticker : FIXED_WEIGHTS.otherTicker;
      }
      features.unsureType = unsureType;
      answer.context.push(features);
      answer.fixed.push(fixed);
    }
    return this.#decide(answer);
  }

  #decide(answer: Answer): Answer {
    let total = 1, most = 0;
    answer.candidates.forEach((candidate, i) => {
      const { prior, fixed, shape } = candidate;
      const odds = Math.exp(
        prior - fixed + answer.fixed[i] +
          scoreOf(answer.context[i], shape, this.candidates.weights),
      );
      total += odds;
      if (odds > most) [answer.best, most] = [candidate, odds];
    });
    answer.confidence = most / total;
    return answer;
  }

  /** Adds the company whose ticker stands beside a mention, or is the mention. */
  #withListed({ name, candidates }: Question, ticker: string): NameCandidate[] {
    const [listed] = this.kb.find(tickerKey(ticker));
    if (!listed || candidates.some(({ facts }) => symbolOf(facts.link.ticker) === ticker)) {
      return candidates;
    }
    // Brackets also hold acronyms, so the name has to fit too.
    const fits = name.text === ticker ||
      wordsOf(this.kb.nameOf(listed.entry))[0] === name.words[0];
    if (!fits) return candidates;
    const hit = { ...listed, form: Form.name };
    return [
      ...candidates,
      this.candidates.candidate(hit, name, name.parsed),
    ];
  }

  /** A word stands for a longer name that has it, though the model gave the two different types. */
  #addHolders({ name, candidates }: Answer, holders: Answer[]): NameCandidate[] | undefined {
    let all = candidates;
    for (const { best, confidence } of holders) {
      if (!best || confidence < 0.5 || all.some(({ entry }) => entry === best.entry)) continue;
      const { entry, rank, facts: { link: { kind } } } = best;
      const hit = {
        entry,
        rank,
        kind,
        role: kind === "person" ? "person" : "organisation",
        form: Form.short,
      } as const;
      all = [...all, this.candidates.candidate(hit, name, parseName(name.text, hit.role))];
    }
    return all === candidates ? undefined : all;
  }
}

/** The likeliest entries of a name that stands alone, best first. */
export function byPrior(candidates: NameCandidate[]): Choice[] {
  const total = candidates.reduce((sum, { prior }) => sum + Math.exp(prior), 1);
  return candidates.map(({ entry, prior }) => ({ entry, confidence: Math.exp(prior) / total }))
    .sort((a, b) => b.confidence - a.confidence);
}

/** Without its exchange's suffix. */
function symbolOf(ticker = ""): string {
  return ticker.split(".")[0];
}

const isFullPerson = ({ name }: Answer) => name.role === "person" && name.words.length > 1;

function votesOf(answers: Answer[]): Votes {
  const votes: Votes = {
    entries: new Map(),
    countries: new Map(),
    topics: new Float32Array(TOPICS.length),
    people: 0,
    known: 0,
  };
  for (const answer of answers) {
    const { best, confidence } = answer;
    if (isFullPerson(answer)) votes.people++, votes.known += confidence;
    if (!best) continue;
    const { topics, country } = best.facts;
    votes.entries.set(best.entry, (votes.entries.get(best.entry) ?? 0) + confidence);
    if (country) votes.countries.set(country, (votes.countries.get(country) ?? 0) + confidence);
    forTopics(topics, (topic) => votes.topics[topic] += confidence);
  }
  return votes;
}

/** The names of several words, by their first word and their last. */
function longerNames(answers: Answer[]): Map<string, Answer[]> {
  const longer = new Map<string, Answer[]>();
  for (const answer of answers) {
    const { words, role } = answer.name;
    if (words.length < 2 || role === "place") continue;
    const isPersonal = role === "person" || answer.best?.facts.link.kind === "person";
    const ends = isPersonal || answer.best?.facts.isTeam ? [words[0], words[words.length - 1]] : [];
    for (const word of ends) {
      const same = longer.get(word);
      if (!same) longer.set(word, [answer]);
      else if (same.length < MAX_LONGER) same.push(answer);
    }
  }
  return longer;
}

/** What the other names say of a candidate. `own` is its name's first answer, whose vote is left out. */
function peerFeatures(
  { entry, facts }: NameCandidate,
  own: Answer,
  holders: Answer[],
  votes: Votes,
): Features {
  const { best, confidence } = own, { country } = facts;
  const less = (all: number | undefined, isOwn: boolean) =>
    Math.max(0, (all ?? 0) - (isOwn ? confidence : 0));
  let topic = 0;
  forTopics(facts.topics & ~(1 << TOPICS.indexOf("sport")), (index) => {
    topic = Math.max(
      topic,
      less(votes.topics[index], ((best?.facts.topics ?? 0) >> index & 1) === 1),
    );
  });
  const people = votes.people - Number(isFullPerson(own)),
    known = less(votes.known, isFullPerson(own));
  const chosen = Math.min(1, less(votes.entries.get(entry), best?.entry === entry));
  return {
    peersTopic: saturated(topic),
    peersCountry: country
      ? saturated(less(votes.countries.get(country), best?.facts.country === country))
      : 0,
    peersKnown: (2 * known - people) / (people + 2),
    chosenElsewhere: chosen,
    partOfOther: holders.length > 0 ? 1 - chosen : 0,
  };
}
