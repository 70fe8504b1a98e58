import { detached } from "../detached.ts";
import { type Role, roleOf, type Roles } from "../document/roles.ts";
import { keyOf, trimmed } from "../knowledge/name_key.ts";
import { nameIdOf, parseName, unparsed } from "../names/parse.ts";
import { PREFIXES, SUFFIXES } from "../names/vocabulary.ts";
import { wordsOf } from "../names/words.ts";
import { withoutMarkup } from "../text/markup.ts";
import type { Stage } from "./doc.ts";
import type { Name } from "./name.ts";

export type { Name };

let caches = 0;
/** A name has room for this many from the start. Each reload of a list takes further slots. */
const MAX_SLOTS = 24;

/**
 * Keeps a function's results on the names themselves. A WeakMap would do, but costs more to fill
 * and to collect than the work that it saves.
 */
export function cachedByName<T>(compute: (name: Name) => T): (name: Name) => T {
  const slot = caches++;
  return (name) => (name.cache[slot] ??= compute(name)) as T;
}

/** Gives each entity its name, and the text around it. */
export function nameStage(roles?: Roles): Stage {
  const reader = new NameReader(roles);
  return (doc) => {
    const bySeq = new Map<number, string>();
    for (const { seq, text } of doc.passages) bySeq.set(seq, text);
    doc.names = doc.entities.map(({ text, type }) => reader.read(text, type, doc.lang.code));
    doc.texts = doc.entities.map(({ seq }) => bySeq.get(seq) ?? "");
  };
}

/** Most names are like this, and have no markup. */
const SIMPLE = /^[A-Za-z\d.'-]+(?: [A-Za-z\d.'-]+)*$/;
const SIGNED_NUMBER = /\p{Sc} ?\d|\d ?[\p{Sc}%]|^[-−+]\d/u;
const PREFIXED = /^(\p{L}+)[-‐‑](\p{Lu}.*)$/u, SUFFIXED = /^(\p{Lu}.*)[-‐‑–](\p{L}+)$/u;

/** With their candidates, names are much of a Worker's heap. */
const MAX_CACHED = 4000;
const MAX_CACHED_LENGTH = 200;

/** Works names out, and remembers them, since most mentions repeat earlier ones. */
export class NameReader {
  /** By language, then by type. */
  readonly #known = new Map<string, Map<string, { role: Role; names: Map<string, Name> }>>();
  #size = 0;

  constructor(private readonly roles?: Roles) {}

  read(text: string, type: string, language = "en"): Name {
    let types = this.#known.get(language);
    if (!types) this.#known.set(language, types = new Map());
    let known = types.get(type);
    if (!known) types.set(type, known = { role: roleOf(type, this.roles), names: new Map() });
    let name = known.names.get(text);
    if (name) return name;
    text = detached(text);
    name = nameOf(text, type, known.role, language);
    if (text.length <= MAX_CACHED_LENGTH) known.names.set(text, name);
    if (++this.#size >= MAX_CACHED) {
      this.#size = 0;
      this.#known.clear();
    }
    return name;
  }
}

/** `language` is that of the text around it. A name from a list has none. */
export function nameOf(written: string, type: string, role: Role, language?: string): Name {
  const text = SIMPLE.test(written) ? written : withoutMarkup(written).replace(/\s+/g, " ").trim();
  const isAmount = role === "amount" || role === "time" || SIGNED_NUMBER.test(text);
  let words = isAmount ? wordsOfAmount(text) : wordsOf(text);
  const parsed = isAmount ? unparsed(words, role) : parseName(text, role, language);
  if (parsed.titles[0] === words[0] && words.length > parsed.titles.length) {
    words = words.slice(parsed.titles.length);
  }
  const plain = words.join(" "), main = role === "organisation" ? trimmed(words) : words;
  const bare = words.length === 1 ? text.replace(/^the |['’]s$/gi, "") : text;
  return {
    text,
    type,
    role,
    parsed,
    isAmount,
    words,
    plain,
    key: keyOf(main, main === words ? plain : undefined),
    inCapitals: bare === bare.toUpperCase() && bare !== bare.toLowerCase(),
    base: isAmount ? undefined : baseOf(text),
    id: nameIdOf(parsed),
    cache: new Array(Math.min(caches, MAX_SLOTS)),
  };
}

function baseOf(text: string): string | undefined {
  if (!/[-‐‑–]/.test(text)) return undefined;
  const [, prefix, after] = PREFIXED.exec(text) ?? [];
  if (prefix && PREFIXES.has(prefix.toLowerCase())) return after;
  const [, before, suffix] = SUFFIXED.exec(text) ?? [];
  return suffix && SUFFIXES.has(suffix.toLowerCase()) ? before : undefined;
}

/** Signs are what tell `€5` from `$5`, `-5%` from `5%`, and `1.5` from `15`. */
function wordsOfAmount(text: string): string[] {
  return text.toLowerCase().replace(/[−–‐‑]/g, "-")
    .replace(/^the (?=.)|['’]s$|(?<=[\p{Sc}+-]) | (?=[\p{Sc}%])|(?<=\d),(?=\d{3}\b)/gu, "")
    .split(/ |(?<=[a-z])-|-(?=[a-z])/);
}
