// Puts the names of a new type into other sentences. Examples tend to be few, short and plain.

import { roleOf, type Roles } from "../../document/roles.ts";
import type { Mention } from "../../network/labels.ts";
import type { Random } from "../../random.ts";
import type { LabelledDocument, LabelledSentence } from "../corpus.ts";
import type { KnownNames } from "./known_names.ts";
import { TITLE } from "./variety.ts";

/** The shares of sentences that are changed in each way. */
const [RENAMED, REPHRASED, MOVED, SPLICED] = [0.4, 0.5, 0.25, 0.4];
const MAX_CUE_WORDS = 3;
const JOINTS = [[","], [",", "and"], [";"], ["after"], ["as"], ["when"]];

/** The sentence with `forms` in the place of a range, and `mentions` that count from its start. */
function replaced(
  sentence: LabelledSentence,
  [from, to]: [number, number],
  { forms, mentions }: LabelledSentence,
): LabelledSentence {
  const moved = (by: number) => ({ start, end, type }: Mention) => ({
    start: start + by,
    end: end + by,
    type,
  });
  return {
    forms: sentence.forms.toSpliced(from, to - from, ...forms),
    mentions: [
      ...sentence.mentions.filter(({ end }) => end <= from),
      ...mentions.map(moved(from)),
      ...sentence.mentions.filter(({ start }) => start >= to).map(
        moved(forms.length - (to - from)),
      ),
    ],
  };
}

function phrase(
  before: string[],
  name: string[],
  type: string,
  after: string[] = [],
): LabelledSentence {
  const start = before.length;
  return {
    forms: [...before, ...name, ...after],
    mentions: [{ start, end: start + name.length, type }],
  };
}

/** The words that say what a name is: the `old ferry` of `the old ferry Aurora`. */
export function cueOf({ forms, mentions }: LabelledSentence, { start }: Mention): string[] {
  const isWord = (at: number) =>
    /^(?!the$|its$)[a-z]+$/.test(forms[at] ?? "") &&
    mentions.every(({ start, end }) => at < start || at >= end);
  let from = start;
  while (start - from < MAX_CUE_WORDS && isWord(from - 1)) from--;
  const isCue = /^(?:the|its)$/i.test(forms[from - 1] ?? "") && /^\p{Lu}/u.test(forms[start]);
  return isCue ? forms.slice(from, start) : [];
}

export class Rephraser {
  /** Sentences of the news, each with the place of an organisation's name. */
  readonly #frames: [LabelledSentence, Mention][];
  readonly #names: string[][];

  constructor(
    private readonly news: readonly LabelledSentence[],
    names: KnownNames,
    private readonly newTypes: readonly string[],
    roles?: Roles,
  ) {
    this.#frames = news.flatMap((sentence) =>
      sentence.mentions.filter(({ type }) => roleOf(type, roles) === "organisation")
        .map((slot): [LabelledSentence, Mention] => [sentence, slot])
    );
    this.#names = [...names.values()].flat().map(({ name }) => name).filter(({ length }) =>
      length <= 3
    );
  }

  #nameIn({ mentions, context }: LabelledSentence, random: Random): Mention | undefined {
    // Contextual features belong to the text as it is.
    return context
      ? undefined
      : random.pick(mentions.filter(({ type }) => this.newTypes.includes(type)));
  }

  vary(sentence: LabelledSentence, random: Random): LabelledSentence {
    const mention = this.#nameIn(sentence, random);
    const varied = mention ? this.#rephrased(sentence, mention, random) : sentence;
    return !sentence.context && random.next() < SPLICED ? this.#spliced(varied, random) : varied;
  }

  #rephrased(sentence: LabelledSentence, mention: Mention, random: Random): LabelledSentence {
    const { start, end, type } = mention, cue = cueOf(sentence, mention);
    let name = sentence.forms.slice(start, end);
    const prefix = name.slice(0, Math.max(0, name.findIndex((word) => TITLE.test(word))));
    if (cue.length + prefix.length === 0) return sentence;
    // What is announced, as by a noun or an `MV`, may be named after anything.
    const isRenamed = random.next() < RENAMED;
    if (isRenamed) name = [...prefix, ...random.pick(this.#names)];
    if (random.next() < MOVED && this.#frames.length > 0) {
      return this.#framed(["the", ...cue], name, type, random);
    }
    const comma = /^[,.]$/.test(sentence.forms[end] ?? ".") ? [] : [","];
    const ways: string[][][] = [
      [[], cue],
      [[], [",", "a", ...cue, ...comma]],
      [[...cue, ","], comma],
      [[...cue, ",", "the"], comma],
      [[...cue, random.pick(["named", "called"])], []],
      ...isRenamed ? [] : Array(3).fill([[], []]),
    ];
    const [before, after] = cue.length > 0 && random.next() < REPHRASED
      ? random.pick(ways)
      : [cue, []];
    return replaced(sentence, [start - cue.length, end], phrase(before, name, type, after));
  }

  #framed(before: string[], name: string[], type: string, random: Random): LabelledSentence {
    const [frame, { start, end }] = random.pick(this.#frames);
    const from = /^the$/i.test(frame.forms[start - 1] ?? "") ? start - 1 : start;
    const words = from === 0 && before.length > 0 ? before.with(0, "The") : before;
    return replaced(frame, [from, end], phrase(words, name, type));
  }

  #spliced(sentence: LabelledSentence, random: Random): LabelledSentence {
    const other = random.pick(this.news),
      [first, second] = random.next() < 0.6 ? [other, sentence] : [sentence, other];
    const { length } = first.forms, [opening] = second.forms;
    const isName = second.mentions[0]?.start === 0 && opening !== "The";
    const joined = replaced(first, [first.forms.at(-1) === "." ? length - 1 : length, length], {
      forms: random.pick(JOINTS),
      mentions: [],
    });
    const forms = second.forms.with(0, isName ? opening : opening.toLowerCase());
    return replaced(joined, [joined.forms.length, joined.forms.length], { ...second, forms });
  }

  /**
   * For stage 2, a document in which a new name comes back with nothing to say what it is, so that
   * only the memory can tell. A second document lacks the sentence that tells, and so the label.
   */
  repeated(sentence: LabelledSentence, random: Random): LabelledDocument[] {
    const mention = this.#nameIn(sentence, random);
    if (!mention || this.#frames.length === 0) return [];
    const { start, end, type } = mention, words = sentence.forms.slice(start, end);
    const first = words.findIndex((word) => TITLE.test(word));
    if (first < 0) return [];
    const isAnnounced = first + cueOf(sentence, mention).length > 0;
    const isRenamed = isAnnounced && random.next() < 0.7;
    const name = isRenamed ? random.pick(this.#names) : words.slice(first);
    const telling = replaced(
      sentence,
      [start, end],
      phrase([], [...words.slice(0, first), ...name], type),
    );
    const unlabelled = (each: LabelledSentence) => ({ ...each, mentions: [] });
    const again = (count: number) =>
      Array.from({ length: count }, () => this.#framed(["the"], name, type, random));
    const told = [this.#spliced(telling, random), ...again(1 + random.below(3))];
    // Without the article it may as well be a namesake, and is left to the base.
    if (random.next() < 0.3) told.push(unlabelled(this.#framed([], name, type, random)));
    return [random.shuffle(told), ...isRenamed ? [again(2 + random.below(2)).map(unlabelled)] : []];
  }
}
