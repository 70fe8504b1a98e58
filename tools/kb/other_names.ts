// The names that an entry goes by, beside its own.

import {
  FOREIGN_LANGUAGES,
  Form,
  type OtherName,
  type SourceEntry,
} from "../../src/knowledge/entry.ts";
import { keyOf, trimmed, wordsOf } from "../../src/knowledge/name_key.ts";
import { cues } from "../../src/lang/en/cues.ts";
import { bodyKey } from "../../src/entities/national_bodies.ts";
import type { Countries } from "./countries.ts";
import type { Row } from "./rows.ts";

const LATIN = /^[\p{Lu}\da][ -ɏḀ-ỿʻ‘’–]{1,70}$/u;
const ACRONYM = /^(?:\p{Lu}[.&-]?){2,6}\d*$/u;
/** A lesser entry's acronym is nearly always another's, and its foreign names are seldom read. */
const [MIN_ACRONYM_RANK, MIN_FOREIGN_RANK] = [4.2, 5];

export const withoutQualifier = (title: string): string => title.replace(/ \(.*\)$/, "");

/**
 * X-FACTR lists a thing's names in no order, so its first may be `AL` for the American League. The
 * usual one has the words that most of them have.
 */
export function usualName({ name, wikipedia, aliases = [], labels = {}, sources }: Row): string {
  if (wikipedia || !sources.includes("xfactr")) return wikipedia ?? labels.en?.[0] ?? name;
  const own = [...new Set([name, ...labels.en ?? aliases])], foreign = Object.values(labels);
  const all = [...own, ...foreign.flat()].map((text) => new Set(wordsOf(text)));
  const score = (text: string) => {
    const words = wordsOf(text);
    const shared = words.map((word) => all.filter((other) => other.has(word)).length / all.length);
    return shared.reduce((sum, share) => sum + share, 0) / words.length +
      0.2 * foreign.filter((names) => names.includes(text)).length +
      (text === name && sources.length > 1 ? 0.3 : 0) + (/[À-ɏ]/.test(text) ? 0.05 : 0) -
      (words.length === 1 ? 0.3 : 0) - (ACRONYM.test(text) || !LATIN.test(text) ? 1 : 0);
  };
  return own.reduce((best, text) => score(text) > score(best) ? text : best);
}

/** Wikidata's aliases include nicknames and pen names, and editors link from any words at all. */
export function namesOfRow(row: Row, name: string, rank: number): OtherName[] {
  const own = new Set(wordsOf(name).filter(({ length }) => length > 2));
  const formOf = (text: string, isSure: boolean): Form | undefined => {
    if (!LATIN.test(text) || text.includes("(")) return undefined;
    const words = wordsOf(text), isAkin = words.some((word) => own.has(word));
    if (row.kind === "person") {
      if (words.length === 1) return isAkin && rank >= 5 ? Form.short : undefined;
      return isAkin ? Form.alias : undefined;
    }
    if (ACRONYM.test(text)) {
      // One that starts like no word of the name is of a former name, or is a table's own code.
      const isUsed = rank >= MIN_ACRONYM_RANK &&
        (text in (row.anchors ?? {}) || name.includes(text[0]));
      return isUsed ? Form.acronym : undefined;
    }
    const key = keyOf(trimmed(words)), ownKey = keyOf(trimmed(wordsOf(name)));
    if (
      key !== ownKey &&
      (` ${ownKey} `.includes(` ${key} `) && !row.aliases?.includes(text) ||
        cues.nationalBody.test(bodyKey(key, cues)))
    ) return Form.short;
    if (!key.includes(" ")) return isAkin ? Form.short : Form.variant;
    return isSure ? Form.alias : Form.variant;
  };
  const names: [string, Form | undefined, string?][] = [
    ...[withoutQualifier(row.name), ...row.aliases ?? [], ...row.labels?.en ?? []].map((
      text,
    ): [string, Form?] => [text, formOf(text, true)]),
    ...Object.entries(row.anchors ?? {}).map((
      [text, count],
    ): [string, Form?] => [text, formOf(text, count > 1)]),
  ].map(([text, form]) => [text, form]);
  const english = new Set(
    [name, ...names.map(([text]) => text)].map((text) => keyOf(wordsOf(text))),
  );
  for (const language of rank >= MIN_FOREIGN_RANK ? FOREIGN_LANGUAGES : []) {
    for (const text of row.labels?.[language] ?? []) {
      if (english.has(keyOf(wordsOf(text))) || !LATIN.test(text)) continue;
      if (row.kind === "person" && !text.includes(" ")) continue;
      names.push([text, Form.alias, language]);
    }
  }
  return names.filter((name): name is OtherName => name[1] !== undefined);
}

export const NATIONAL_TEAM =
  /^(.+?) (?:men's )?(?:national (?:association |men's )?(?:football|soccer|cricket|rugby union|basketball|ice hockey)|cricket) team$/;
export const TEAM = /\b(?:team|club|franchise)\b/;
const CLUB_WORDS = new RegExp(
  "^(?:(?:1\\.|[A-Z]{2,4}|(?:[A-Z]\\.){2,4}|V[a-z][A-Z]|Club|Clube|de|\\d+) )+|" +
    "(?: (?:[A-Z]{2,4}|(?:[A-Z]\\.){2,4}|\\d+|Calcio|(?:County Cricket|Football|Fútbol|Futebol|Sport|Esporte) Clube?))+$",
  "g",
);
const CLUB_ENDING =
  / (?:United|City|Town|County|Rovers|Wanderers|Athletic|Albion|Rangers|Hotspur|Argyle|Alexandra|North End|football|men's basketball)$/;
const CLUB_START =
  /^(?:Real|Borussia|Olympique(?: de)?|Sporting|Atlético|Athletic|Stade|Werder|Eintracht|Bayer(?: 04)?|Hellas|Girondins de) /;
/** A word in more organisations' names than this does not stand for one of them. */
const MAX_BEARERS = 6;

/** Works out what the news calls organisations for short. */
export class ShortNames {
  readonly #bearers = new Map<string, number>();
  readonly #places: Set<string>;
  readonly #byName: Map<string, SourceEntry[]>;

  constructor(
    organisations: SourceEntry[],
    places: SourceEntry[],
    private readonly countries: Countries,
    private readonly ordinary: ReadonlySet<string>,
  ) {
    for (const word of organisations.flatMap(({ name }) => wordsOf(name))) {
      this.#bearers.set(word, (this.#bearers.get(word) ?? 0) + 1);
    }
    this.#byName = Map.groupBy(places.toSorted((a, b) => b.rank - a.rank), ({ name }) => name);
    const areas = places.filter(({ rank }) => rank >= 4.3).map(({ name }) => name);
    this.#places = new Set([
      ...areas,
      "New York",
      "New England",
      "Golden State",
      "Tampa Bay",
      "Carolina",
      "Vegas",
    ]);
  }

  of(entry: SourceEntry): OtherName[] {
    const { name, description = "", names = [], country } = entry;
    const full = [
      name,
      ...names.filter(([, form, language]) => form <= Form.alias && !language).map(([text]) =>
        text
      ),
    ];
    const short = TEAM.test(description) || NATIONAL_TEAM.test(name)
      ? full.flatMap((text) => this.#ofTeam(text, text === name))
      : this.#ofOther(entry);
    const aliases = name.startsWith("United States ") ? [name.replace("United States", "US")] : [];
    for (const text of country ? full : []) {
      // Its name at home: the `Supreme Court` of India, and the `Defense Ministry` for a ministry of it.
      const parts = this.countries.split(text);
      const key = bodyKey(
        keyOf(wordsOf(parts && parts.country === country ? parts.rest : text)),
        cues,
      );
      const isUsed = key.includes(" ") ? entry.rank >= 5 && entry.kind !== "company" : false;
      if (cues.nationalBody.test(key) || isUsed) short.push(key);
    }
    return [
      ...aliases.map((text): OtherName => [text, Form.alias]),
      ...short.map((text): OtherName => [text, Form.short]),
    ];
  }

  /** The town or the country that a team is named after. */
  homeOf({ name, description = "", country }: SourceEntry): SourceEntry | undefined {
    if (!country || !TEAM.test(description) && !NATIONAL_TEAM.test(name)) return undefined;
    const places = this.#ofTeam(name).flatMap((short) => this.#byName.get(short) ?? [])
      .filter(({ admin, within }) => admin === country || within?.includes(`admin:${country}`));
    const [best] = places;
    return places.find(({ kind, rank }) => kind === "city" && rank > best.rank - 1.5) ?? best;
  }

  /** A former name's town has another team now. */
  #ofTeam(name: string, isCurrent = true): string[] {
    const nation = NATIONAL_TEAM.exec(name)?.[1];
    if (nation) return nation === "United States" ? [nation, "US", "USA"] : [nation];
    if (/\b(?:under-\d+|women|national|reserves?|II|B|U-?\d\d)\b/i.test(name)) return [];
    const bare = name.replace(CLUB_WORDS, "") || name, words = bare.split(" ");
    const short = [bare, bare.replace(CLUB_ENDING, "").replace(CLUB_START, "")];
    // The `Green Bay Packers` are both `Green Bay` and the `Packers`.
    const cut = [2, 1].find((count) =>
      count < words.length && this.#places.has(words.slice(0, count).join(" "))
    );
    if (cut && isCurrent) short.push(words.slice(0, cut).join(" "));
    if (cut && bare === name && !CLUB_ENDING.test(name)) short.push(words.slice(cut).join(" "));
    return short;
  }

  #ofOther({ name, rank, kind }: SourceEntry): string[] {
    if (rank < 5) return [];
    const short = /^(.+) (?:University|Party|News Agency)$/.exec(name)?.[1];
    if (short) return [short];
    const [first, ...rest] = trimmed(wordsOf(name));
    const isDistinct = rest.length > 0 && first.length > 3 &&
      this.#bearers.get(first)! <= MAX_BEARERS;
    return isDistinct && !this.ordinary.has(first) && kind === "company" ? [first] : [];
  }
}
