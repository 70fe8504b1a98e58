import { Random } from "../random.ts";
import type { LabelledDocument, LabelledSentence } from "./corpus.ts";
import type { Recipe, StageRecipe } from "./recipe.ts";

const capitalise = (form: string): string => form.charAt(0).toUpperCase() + form.slice(1);

const RECASINGS: ((form: string) => string)[] = [
  (form) => form.toUpperCase(),
  (form) => form.toUpperCase(),
  (form) => form.toLowerCase(),
  (form) => form.toLowerCase(),
  // Headlines: some papers capitalise every word, others leave the short ones.
  capitalise,
  (form) => form.length > 3 ? capitalise(form) : form,
];

const PERSON_TYPE = /^(?:PER|PERSON)$/i;
/** Wire copy hardly has these, nor middle initials, and most other news is full of them. */
const HONORIFICS = "Mr Mr. Mr Mr. Ms Ms. Mrs Mrs. Dr Dr. Prof. Sen. Rep. Gov. Gen. Lt. Rev. Sir"
  .split(" ");
const INITIALS = [..."ABCDEFGHJKLMPRSTW"];

/** A name, and the words to put before it, outside the entity. */
export interface Dressed {
  before: string[];
  name: string[];
}

/** Varies training text, so that the model leans on neither casing nor the names it has seen. */
export class Augmenter {
  /** By type; each name once, so that rare ones are drawn as often as famous ones. */
  readonly #names = new Map<string, string[][]>();

  constructor(documents: readonly LabelledDocument[], private readonly recipe: StageRecipe) {
    const seen = new Set<string>();
    for (const { forms, mentions } of documents.flat()) {
      for (const { start, end, type } of mentions) {
        const name = forms.slice(start, end), key = kindOf(type, name);
        if (seen.has(`${key} ${name}`)) continue;
        seen.add(`${key} ${name}`);
        if (!this.#names.has(key)) this.#names.set(key, []);
        this.#names.get(key)!.push(name);
      }
    }
  }

  /** The sentences are varied together: one casing for all, and one replacement for each name. */
  vary(sentences: LabelledDocument, random: Random): LabelledDocument {
    // Contextual features belong to the text as it is.
    if (sentences[0]?.context) return sentences;
    const replacements = new Map<string, string[]>();
    const replace = (type: string, name: string[]) => {
      const key = `${type} ${name}`;
      if (!replacements.has(key)) {
        const swap = random.next() < this.recipe.swapping;
        replacements.set(key, swap ? random.pick(this.#names.get(kindOf(type, name))!) : name);
      }
      return replacements.get(key)!;
    };
    const dress = (type: string, name: string[], previous = ""): Dressed => {
      const wanted = PERSON_TYPE.test(type) && random.next() < this.recipe.honorifics;
      if (!wanted || !/^\p{Lu}\p{Ll}/u.test(name[0])) return { before: [], name };
      if (name.length === 2 && random.next() < 0.5) {
        return { before: [], name: [name[0], `${random.pick(INITIALS)}.`, name[1]] };
      }
      // After "President" there is no room for "Mr".
      return { before: /^\p{Lu}/u.test(previous) ? [] : [random.pick(HONORIFICS)], name };
    };
    const swapped = sentences.map((sentence) =>
      withNames(sentence, (type, name, previous) => dress(type, replace(type, name), previous))
    );
    if (random.next() >= this.recipe.recasing) return swapped;
    const recase = random.pick(RECASINGS);
    return swapped.map(({ forms, mentions }) => ({ forms: forms.map(recase), mentions }));
  }
}

/** A name in capitals stands in for another in capitals, as in a headline or a dateline. */
function kindOf(type: string, name: string[]): string {
  return `${type} ${name.some((form) => /\p{Ll}/u.test(form))}`;
}

export function withNames(
  sentence: LabelledSentence,
  replace: (type: string, name: string[], previous?: string) => Dressed,
): LabelledSentence {
  const forms: string[] = [];
  let next = 0;
  const copyUpTo = (end: number) => {
    while (next < end) forms.push(sentence.forms[next++]);
  };
  const mentions = sentence.mentions.map(({ start, end, type }) => {
    copyUpTo(start);
    const { before, name } = replace(type, sentence.forms.slice(start, end), forms.at(-1));
    next = end;
    return { start: forms.push(...before), end: forms.push(...name), type };
  });
  copyUpTo(sentence.forms.length);
  return { forms, mentions };
}

/** For an encoder's model, whose text cannot change from epoch to epoch: copies that are varied once. */
export function variedCopies(
  documents: readonly LabelledDocument[],
  recipe: Recipe,
): LabelledDocument[] {
  const random = new Random(recipe.seed), augmenter = new Augmenter(documents, recipe.draft);
  return documents.filter(() => random.next() < recipe.encoder.variedCopies)
    .map((document) => augmenter.vary(document, random));
}
