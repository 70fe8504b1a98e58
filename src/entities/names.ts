import { type Role, roleOf, type Roles } from "../document/roles.ts";
import { keyOf, nameId, trimmed, wordsOf } from "../knowledge/name_key.ts";
import { splitting as english } from "../lang/en/splitting.ts";
import { wordSet } from "../lang/word_set.ts";
import { withoutMarkup } from "../text/markup.ts";
import type { Stage } from "./doc.ts";
import type { Name } from "./name.ts";

export type { Name };

let caches = 0;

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
    doc.names = doc.entities.map(({ text, type }) => reader.read(text, type));
    doc.texts = doc.entities.map(({ seq }) => bySeq.get(seq) ?? "");
  };
}

const TITLES = wordSet("mr mrs ms mx dr prof sir dame");
/** Most names are like this, and need none of the other patterns. */
const CAPITALISED = /^[A-Z][a-z][A-Za-z]*(?: [A-Za-z]+)*$/;
const SIMPLE = /^[A-Za-z\d.'-]+(?: [A-Za-z\d.'-]+)*$/;
const SIGNED_NUMBER = /\p{Sc} ?\d|\d ?[\p{Sc}%]|^[-−+]\d/u;
const COMPOUND = new RegExp(
  `^(?:[Aa]nti|[Pp]ro|[Nn]on|[Ee]x)[-‐‑](\\p{Lu}.*)$|^(\\p{Lu}.*?)[-‐‑–](?:${
    [...english.compoundTails].filter((tail) => tail !== "speaking" && tail !== "style").join("|")
  }|funded|linked|allied|aligned|occupied|flagged|listed|brokered|affiliated|supported|built|operated|administered|registered|area)$`,
  "u",
);

/** Each takes about half a kilobyte, and V8 lets a heap grow to four times what it holds. */
const MOST_CACHED = 8000;
/** V8 copies a slice of up to this length by itself. */
const LONGEST_COPIED = 12;
const LONGEST_CACHED = 200;

/** Works names out, and remembers them, since most mentions repeat earlier ones. */
export class NameReader {
  readonly #types = new Map<string, { role: Role; names: Map<string, Name> }>();
  #size = 0;

  constructor(private readonly roles?: Roles) {}

  read(text: string, type: string): Name {
    let known = this.#types.get(type);
    if (!known) this.#types.set(type, known = { role: roleOf(type, this.roles), names: new Map() });
    let name = known.names.get(text);
    if (name) return name;
    // A copy, because a slice would keep its whole document alive.
    if (text.length > LONGEST_COPIED) text = ` ${text}`.slice(1);
    name = nameOf(text, type, known.role);
    if (text.length <= LONGEST_CACHED) known.names.set(text, name);
    if (++this.#size >= MOST_CACHED) {
      this.#size = 0;
      this.#types.clear();
    }
    return name;
  }
}

export function nameOf(written: string, type: string, role: Role): Name {
  if (role !== "amount" && role !== "time" && CAPITALISED.test(written)) {
    const plain = written.toLowerCase(), words = plain.split(" ");
    if (words[0] !== "the" && !TITLES.has(words[0])) {
      return named(written, type, role, words, plain);
    }
  }
  const isSimple = SIMPLE.test(written);
  const text = isSimple ? written : withoutMarkup(written).replace(/\s+/g, " ").trim();
  const isAmount = role === "amount" || role === "time" || SIGNED_NUMBER.test(text);
  let words = isAmount ? wordsOfAmount(text) : wordsOf(text);
  if (role === "person" && words.length > 1 && TITLES.has(words[0])) words = words.slice(1);
  const compound = !isAmount && (!isSimple || text.includes("-")) ? COMPOUND.exec(text) : null;
  const bare = words.length === 1 ? text.replace(/^the |['’]s$/gi, "") : text;
  const name = named(text, type, role, words, words.join(" "));
  name.inCapitals = bare === bare.toUpperCase() && bare !== bare.toLowerCase();
  if (compound) name.base = compound[1] ?? compound[2];
  return name;
}

function named(text: string, type: string, role: Role, words: string[], plain: string): Name {
  const main = role === "organisation" ? trimmed(words) : words;
  const key = keyOf(main, main === words ? plain : undefined);
  return {
    text,
    type,
    role,
    words,
    plain,
    key,
    inCapitals: false,
    base: undefined,
    id: nameId(main),
    cache: [undefined, undefined, undefined, undefined],
  };
}

/** Signs are what tell `€5` from `$5`, `-5%` from `5%`, and `1.5` from `15`. */
function wordsOfAmount(text: string): string[] {
  return text.toLowerCase().replace(/[−–‐‑]/g, "-")
    .replace(/^the (?=.)|['’]s$|(?<=[\p{Sc}+-]) | (?=[\p{Sc}%])|(?<=\d),(?=\d{3}\b)/gu, "")
    .split(/ |(?<=[a-z])-|-(?=[a-z])/);
}
