// Uncertainty sampling: the sentences whose labels would teach a model most.

import { wordKey } from "../labelling/features.ts";
import type { Labeller } from "../labelling/labeller.ts";
import { TokenTable } from "../labelling/tokens.ts";
import type { Mention } from "../network/labels.ts";
import { rowOf } from "../network/ndarray.ts";
import type { Token } from "../text/token.ts";

export interface Suggestion {
  text: string;
  /** The model's guesses, in UTF-16 units of `text`. */
  spans: Mention[];
  /** By word, the entropy of whether it is of a wanted type. */
  doubts: Map<string, number>;
}

/** Shorter ones are mostly captions and fragments, and longer ones lists. */
const [MIN_TOKENS, MAX_TOKENS] = [5, 80];
/** This many candidates are kept for each sentence that is wanted. */
const CANDIDATES = 20;
const MIN_DOUBT = 1e-3;

const sum = (values: Iterable<number>) => Iterator.from(values).reduce((a, b) => a + b, 0);
const entropyOf = (p: number) =>
  p <= 0 || p >= 1 ? 0 : -p * Math.log(p) - (1 - p) * Math.log(1 - p);

/** Reads any amount of text in a fixed space. */
export class Suggester {
  /** By text. */
  #candidates = new Map<string, Suggestion>();

  constructor(
    private readonly labeller: Labeller,
    private readonly wanted: { types: string[]; count: number },
    /** Says whether a sentence with these forms is labelled already. */
    private readonly isKnown: (forms: string[]) => boolean = () => false,
  ) {}

  /** A document's sentences, each with the text that its tokens point into. */
  async read(sentences: { text: string; tokens: Token[] }[]): Promise<void> {
    const { labeller, labeller: { labels }, wanted: { types, count } } = this;
    const forms = sentences.map(({ tokens }) => tokens.map(({ form }) => form));
    const table = new TokenTable([forms]), labelling = await labeller.label(table);
    const own = Array.from({ length: labels.count }, (_, label) => label)
      .filter((label) => label > 0 && types.includes(labels.typeOf(label)));
    sentences.forEach(({ text, tokens }, i) => {
      if (tokens.length < MIN_TOKENS || tokens.length > MAX_TOKENS || this.isKnown(forms[i])) {
        return;
      }
      const range = table.sentences[i], doubts = new Map<string, number>(), from = tokens[0].start;
      forms[i].forEach((form, at) => {
        const row = rowOf(labelling.probabilities, range.start + at, labels.count),
          key = wordKey(form);
        const doubt = entropyOf(sum(own.map((label) => row[label])));
        if (doubt > (doubts.get(key) ?? MIN_DOUBT)) doubts.set(key, doubt);
      });
      const spans = labels.mentions(labeller.decode(labelling, range))
        .filter(({ type }) => types.includes(type))
        .map(({ start, end, type }) => ({
          start: tokens[start].start - from,
          end: tokens[end - 1].end - from,
          type,
        }));
      const suggestion = { text: text.slice(from, tokens.at(-1)!.end), spans, doubts };
      this.#candidates.set(suggestion.text, suggestion);
    });
    if (this.#candidates.size < 2 * CANDIDATES * count) return;
    const kept = [...this.#candidates].sort(([, a], [, b]) =>
      sum(b.doubts.values()) - sum(a.doubts.values())
    );
    this.#candidates = new Map(kept.slice(0, CANDIDATES * count));
  }

  /** Best first. A word counts only until it has been chosen, so that one name does not fill the list. */
  choose(): Suggestion[] {
    const chosen: Suggestion[] = [], covered = new Set<string>();
    const gainOf = ({ doubts }: Suggestion) =>
      sum(doubts.entries().map(([word, doubt]) => covered.has(word) ? 0 : doubt));
    const left = [...this.#candidates.values()].map((suggestion) => ({
      suggestion,
      gain: gainOf(suggestion),
    }));
    // Gains only fall, so one that still leads when it is worked out again is the best.
    while (chosen.length < this.wanted.count && left.length > 0) {
      const best = left.sort((a, b) => a.gain - b.gain).at(-1)!, gain = gainOf(best.suggestion);
      if (gain < best.gain) best.gain = gain;
      else {
        chosen.push(left.pop()!.suggestion);
        for (const word of best.suggestion.doubts.keys()) covered.add(word);
      }
    }
    return chosen;
  }
}
