import { UsageError } from "../errors.ts";
import { splitting as english } from "../lang/en/splitting.ts";
import { NEUTRAL_FORM, withoutAccents } from "../text/normalise.ts";
import { tokenise, type Tokeniser, wordTokeniser } from "../text/tokenisers.ts";
import type { Sentence, Token } from "../text/token.ts";
import type { Entity, Passage } from "../document/document.ts";
import { roleOf } from "../document/roles.ts";
import { sentencesOf } from "../document/sentences.ts";
import { entityFrom } from "./added.ts";
import type { Stage } from "./doc.ts";
import { type Conditions, holdsIn } from "./lists/conditions.ts";

/** A name to find, whatever the model says. */
export interface ListedName extends Conditions {
  /** Its words. With a capital, it matches as written or in capitals; without, in any case. */
  text: string;
  /** The type to give it, which need not be one of the model's. */
  type: string;
  /** The id of the thing that it is, such as `wikidata:Q312`, or `none` for no link. */
  link?: string;
}

/** The user's own names, which win over the model. */
export interface NameList {
  /** Names to find. Of two with the same text, the later counts. */
  names?: ListedName[];
  /** Names, in any case, that are never entities. A longer entity that contains one is kept. */
  suppress?: (string | { text: string } & Conditions)[];
}

/** What the list says about one sequence of words. */
interface Entry {
  /** The names of these words in any case, each with its exact form. */
  names: (ListedName & { form: string })[];
  suppressed: Conditions[];
}

/** What the matcher needs to know of the document. */
interface Context {
  holds(conditions: Conditions): boolean;
  isPerson(type: string): boolean;
}

const ANY_DOCUMENT: Context = { holds: () => true, isPerson: (type) => roleOf(type) === "person" };

interface Match {
  start: number;
  end: number;
  /** Absent for a suppressed name. */
  type?: string;
}

/** Merges the user's names with the model's entities. */
export function gazetteerStage(list: NameList, tokeniser: Tokeniser = "news"): Stage | undefined {
  // They are sought among whole words, which some tokenisers cut up.
  const ofWords = wordTokeniser(tokeniser), matcher = new NameMatcher(list, ofWords);
  return matcher.isEmpty ? undefined : (doc) => {
    const words = ofWords === tokeniser
      ? doc.sentences
      : sentencesOf(doc.passages, ofWords, doc.lang);
    const found = Map.groupBy(doc.entities, ({ seq }) => seq);
    const context: Context = {
      holds: (conditions) => holdsIn(doc, conditions),
      isPerson: (type) => roleOf(type, doc.model.roles) === "person",
    };
    doc.entities = [...Map.groupBy(words, ({ passage }) => passage)].flatMap((
      [passage, sentences],
    ) =>
      matcher.apply(
        passage,
        sentences.map(({ tokens }) => tokens),
        found.get(passage.seq) ?? [],
        context,
      )
    );
  };
}

/** Applies a name list, at a cost for each token that does not depend on the size of the list. */
export class NameMatcher {
  /** Keyed by words in lower case. The first words of a longer name map to null. */
  readonly #entries = new Map<string, Entry | null>();

  /** `tokeniser` splits the names, and has to be the one that splits the text. */
  constructor({ names = [], suppress = [] }: NameList, tokeniser: Tokeniser = "news") {
    for (const name of names) {
      const { text, type } = name;
      if (!type) {
        throw new UsageError(`Cannot use the name ${JSON.stringify(text)}: it has no type`);
      }
      const words = wordsOfName(text, tokeniser);
      this.#entry(words).names.push({ ...name, form: words.join(" ") });
    }
    for (const each of suppress) {
      const { text, ...conditions } = typeof each === "string" ? { text: each } : each;
      this.#entry(wordsOfName(text, tokeniser)).suppressed.push(conditions);
    }
  }

  get isEmpty(): boolean {
    return this.#entries.size === 0;
  }

  #entry(words: string[]): Entry {
    let key = words[0].toLowerCase();
    for (const word of words.slice(1)) {
      if (!this.#entries.has(key)) this.#entries.set(key, null);
      key += ` ${word.toLowerCase()}`;
    }
    const entry = this.#entries.get(key) ?? { names: [], suppressed: [] };
    this.#entries.set(key, entry);
    return entry;
  }

  /** Merges the list's names with the model's `entities` of one passage, in reading order. */
  apply(
    passage: Passage,
    sentences: Sentence[],
    entities: Entity[],
    context: Context = ANY_DOCUMENT,
  ): Entity[] {
    if (this.isEmpty) return entities;
    const modelEnds = new Map(entities.map(({ start, end }) => [start, end]));
    const byEnd = new Map(entities.map((entity) => [entity.end, entity]));
    // A listed `X` or `Ford` that ends a person's name is that person's surname.
    const isSurname = ({ start, end }: Match) => {
      const entity = byEnd.get(end);
      return entity !== undefined && entity.start < start && context.isPerson(entity.type) &&
        !/\s/.test(passage.text.slice(start, end));
    };
    const matches = runsOfWords(passage.text, sentences)
      .flatMap((words) => this.#matches(words, modelEnds, context))
      .filter((match) => !isSurname(match));
    if (matches.length === 0) return entities;

    const listed = matches.flatMap(({ start, end, type }): Entity[] =>
      type === undefined ? [] : [
        entityFrom("names", {
          text: passage.text.slice(start, end),
          type,
          seq: passage.seq,
          start,
          end,
        }),
      ]
    );
    return [...survivors(entities, matches), ...listed].sort((a, b) => a.start - b.start);
  }

  /** From left to right, the longest name that starts at each word. */
  #matches(words: Token[], modelEnds: Map<number, number>, { holds }: Context): Match[] {
    const matches: Match[] = [];
    for (let first = 0; first < words.length; first++) {
      const { start } = words[first];
      if (start < (matches.at(-1)?.end ?? 0)) continue;
      let longest: Match | undefined;
      let written = "";
      for (let last = first; last < words.length; last++) {
        const { form, end } = words[last];
        written += last === first ? form : ` ${form}`;
        const entry = this.#entries.get(written.toLowerCase());
        if (entry === undefined) break;
        if (entry === null) continue;
        const type = typeOf(entry.names.filter(holds), written, modelEnds.get(start) === end);
        if (entry.suppressed.some(holds)) longest = { start, end };
        else if (type) longest = { start, end, type };
      }
      if (longest) matches.push(longest);
    }
    return matches;
  }
}

/** Case keeps `Apple` from matching `apple`, unless the model too takes the word for a name. */
function typeOf(names: Entry["names"], written: string, modelAgrees: boolean): string | undefined {
  const anyCase = modelAgrees || written === written.toUpperCase();
  // A row that requires words is more particular than one that does not.
  const of = (form: string) =>
    names.findLast((name) => name.form === form && name.requires?.length) ??
      names.findLast((name) => name.form === form);
  return (of(written) ?? of(written.toLowerCase()) ?? (anyCase ? of(names[0]?.form) : undefined))
    ?.type;
}

/** The entities that no listed name overlaps and no suppressed name covers. */
function survivors(entities: Entity[], matches: Match[]): Entity[] {
  let first = 0;
  return entities.filter(({ start, end }) => {
    while (first < matches.length && matches[first].end <= start) first++;
    for (let i = first; i < matches.length && matches[i].start < end; i++) {
      const match = matches[i];
      if (match.type !== undefined || (match.start <= start && end <= match.end)) return false;
    }
    return true;
  });
}

function wordsOfName(text: string, tokeniser: Tokeniser): string[] {
  // Most names are plain words, and each Worker reads the whole list when it starts.
  if (/^[A-Za-z\d]{1,64}(?: [A-Za-z\d]{1,64})*$/.test(text)) return text.split(" ");
  const words = runsOfWords(text, tokenise(text, tokeniser)).flat().map((word) => word.form);
  if (words.at(-1) === ".") words.pop();
  if (words.length === 0) {
    throw new UsageError(`Cannot use the name ${JSON.stringify(text)}: it has no word`);
  }
  return words;
}

/** A name such as `Oh! Media` runs over a sentence's end, but none runs into the next line. */
function runsOfWords(text: string, sentences: Sentence[]): Token[][] {
  const runs: Token[][] = [];
  let previousEnd = 0;
  for (const sentence of sentences) {
    if (sentence.length === 0) continue;
    if (runs.length === 0 || /[^ ]/.test(text.slice(previousEnd, sentence[0].start))) runs.push([]);
    for (const token of sentence) runs[runs.length - 1].push(...wordsOfToken(text, token));
    previousEnd = sentence[sentence.length - 1].end;
  }
  return runs;
}

const AFFIX = new RegExp(
  `(?<=^(?:anti|ex|non|pro)-)(?=[a-z])|(?=-(?:${[...english.compoundTails].join("|")})$)`,
  "i",
);

/** A token as names are compared: without accents or dots, and with `Acme-owned` in two. */
function wordsOfToken(text: string, { start, end, form }: Token): Token[] {
  if (form === NEUTRAL_FORM) return [{ start, end, form: text.slice(start, end) }];
  const divisible = form.includes("-") && form === text.slice(start, end);
  if (!divisible) return [{ start, end, form: comparable(form) }];
  return form.split(AFFIX).map((piece) => ({
    start,
    end: start += piece.length,
    form: comparable(piece),
  }));
}

function comparable(form: string): string {
  // "Yahoo" is to match the one token "Yahoo!".
  const plain = withoutAccents(form.length > 1 && form.endsWith("!") ? form.slice(0, -1) : form);
  return plain.includes(".") ? plain.replace(/(?<=[A-Za-z])\./g, "") : plain;
}
