import { Form, type SourceEntry } from "../../src/knowledge/entry.ts";
import { keyOf, wordsOf } from "../../src/knowledge/name_key.ts";
import { packageFile } from "./packages.ts";

/** Codes of the home nations, which football's and the parties' tables have beside ISO's. */
const HOME_NATIONS = ["ENG", "SCO", "WAL", "NIR"];
const MAX_NAME_WORDS = 5;

/** Reads the country out of a table's field, a description or a name. */
export class Countries {
  /** ISO codes, by the key of a country's name, its people's or its code's. */
  readonly #byKey = new Map<string, string>();
  readonly #byCode = new Map(HOME_NATIONS.map((code) => [code, "GB"]));
  readonly #adjectives = new Map<string, string>();
  readonly #states = new Set<string>();

  static async read(places: SourceEntry[]): Promise<Countries> {
    const countries = new Countries(places);
    const path = await packageFile("rigour", "rigour/data/territories/data.jsonl");
    for (const line of (await Deno.readTextFile(path)).trim().split("\n")) {
      const { code, alpha3 } = JSON.parse(line);
      if (alpha3 && code.length === 2) {
        countries.#byCode.set(alpha3.toUpperCase(), code.toUpperCase());
      }
    }
    return countries;
  }

  private constructor(places: SourceEntry[]) {
    for (const { name, admin = "", kind, names = [] } of places) {
      if (kind === "province" && admin.startsWith("US.")) this.#states.add(name);
      if (admin.length !== 2 && !/^GB\.\w+$/.test(admin)) continue;
      const code = admin.slice(0, 2);
      this.#byCode.set(code, code);
      for (const [text, form] of [[name, Form.name] as const, ...names]) {
        const key = keyOf(wordsOf(text));
        if (!this.#byKey.has(key)) this.#byKey.set(key, code);
        if (form === Form.nationality && !this.#adjectives.has(code)) {
          this.#adjectives.set(code, text);
        }
      }
    }
  }

  /** Of `KE`, `KEN`, `kenya` or `Tampa, Florida`. */
  of(field: string | undefined): string | undefined {
    if (!field) return undefined;
    return this.#byCode.get(field) ?? this.#byKey.get(keyOf(wordsOf(field))) ??
      (this.#states.has(field.split(", ")[1]) ? "US" : undefined);
  }

  adjective(code: string | undefined): string | undefined {
    return code && this.#adjectives.get(code);
  }

  /** The country that a text starts or ends with, and the rest: `Indian Army`, `Bank of Japan`. */
  split(text: string): { country: string; rest: string } | undefined {
    const words = text.split(" ");
    for (let count = Math.min(MAX_NAME_WORDS, words.length - 1); count > 0; count--) {
      const country = this.#byKey.get(keyOf(wordsOf(words.slice(0, count).join(" "))));
      if (country && /^\p{Lu}/u.test(text)) return { country, rest: words.slice(count).join(" ") };
    }
    const [, rest, ending] = /^(.+) (?:of|in|from) (?:.+, )?((?:the )?\p{Lu}.*)$/u.exec(text) ?? [];
    const country = ending && this.#byKey.get(keyOf(wordsOf(ending)));
    return country ? { country, rest } : undefined;
  }

  /** Of `Kenyan runner`, `Russian-born Israeli poet` or `party in Kenya`. */
  inDescription(description: string): string | undefined {
    const current = description.replace(/^\p{Lu}[\p{L} ]*?[-–](?:born )?(?=\p{Lu})/u, "");
    return this.split(current)?.country;
  }
}
