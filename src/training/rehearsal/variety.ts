// Makes much text of little, by other names and near words.

import { roleOf, type Roles } from "../../document/roles.ts";
import { casingOf } from "../../labelling/features.ts";
import type { Random } from "../../random.ts";
import { type Dressed, withNames } from "../augment.ts";
import type { LabelledDocument } from "../corpus.ts";
import type { KnownNames } from "./known_names.ts";

/**
 * The shares of names that give way to a known one, and of those that get its description; of words,
 * in names and outside, that give way to a near one; and of words that give way to any other.
 */
const SHARES = {
  news: { names: 0.5, described: 0.3, nameWords: 0.3, words: 0.2, anyWords: 0.06 },
  own: { names: 0.5, described: 0.1, nameWords: 0.4, words: 0.2, anyWords: 0 },
};
export const TITLE = /^\p{Lu}\p{Ll}/u;

export class Variety {
  readonly #neighbours: Record<keyof typeof SHARES, ReadonlyMap<string, string[]>>;
  /** By casing. */
  readonly #words: Map<number, string[]>;

  /** `cues` may announce a new type. The news never gains them or their like, since it has none. */
  constructor(
    readonly names: KnownNames,
    neighbours: ReadonlyMap<string, string[]>,
    cues: string[],
    readonly roles?: Roles,
  ) {
    const avoided = new Set(cues.flatMap((cue) => [cue, ...neighbours.get(cue) ?? []]));
    const news = new Map(
      [...neighbours]
        .map(([form, near]) => [form, near.filter((word) => !avoided.has(word))] as const)
        .filter(([, near]) => near.length > 0),
    );
    this.#neighbours = { own: neighbours, news };
    this.#words = Map.groupBy(new Set([...news.values()].flat()), casingOf);
  }

  /** A name has one replacement throughout the document. */
  vary(document: LabelledDocument, kind: keyof typeof SHARES, random: Random): LabelledDocument {
    // Contextual features belong to the text as it is.
    if (document[0]?.context) return document;
    const shares = SHARES[kind], replaced = new Map<string, string[]>();
    const other = (share: number) => (form: string) => {
      const near = this.#neighbours[kind].get(form), chance = random.next();
      if (!near || chance >= share + shares.anyWords) return form;
      return random.pick(chance < share ? near : this.#words.get(casingOf(form))!);
    };
    const rename = (type: string, name: string[], previous = ""): Dressed => {
      const key = `${type} ${name}`, role = roleOf(type, this.roles), pool = this.names.get(role);
      if (replaced.has(key)) return { before: [], name: replaced.get(key)! };
      const first = name.findIndex((word) => TITLE.test(word));
      const known = pool?.length && first >= 0 && random.next() < shares.names
        ? random.pick(pool)
        : undefined;
      const isSurname = role === "person" && name.length === 1;
      // Only the capitalised words give way, so that a `the` stays.
      const words = known
        ? [...name.slice(0, first), ...known.name.slice(isSurname ? -1 : 0)]
        : name.map(other(shares.nameWords));
      replaced.set(key, words);
      const isDescribed = known && first === 0 && !TITLE.test(previous) &&
        random.next() < shares.described;
      return { before: isDescribed ? known.before : [], name: words };
    };
    return document.map(({ forms, mentions }) => {
      const isInName = (i: number) => mentions.some(({ start, end }) => start <= i && i < end);
      const varied = forms.map((form, i) => isInName(i) ? form : other(shares.words)(form));
      return withNames({ forms: varied, mentions }, rename);
    });
  }
}
