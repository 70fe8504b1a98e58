import { looksLikeArticle } from "../events/article.ts";
import { Refusal } from "../events/codec.ts";
import { isObject, valueAt } from "../events/json.ts";
import { type FieldPaths, idOfKey, USUAL_FIELDS } from "../events/message.ts";
import type { Content } from "../events/parse_record.ts";
import type { EventSettings } from "./settings.ts";

/** How many records may lack a field before it is taken as misspelt. Only the last has `last`. */
const PATIENCE = { last: 1000, other: 20 };

/** Says, once each, where the records and the settings for reading them seem not to agree. */
export class FieldAdvice {
  #isArticles: boolean;
  #advise: (advice: string) => void;
  /** The paths that were named and that no record has had, with their flags. */
  #unmatched: { flag: string; path: string }[];
  #records = 0;
  #hasHinted = false;

  constructor({ fields, articles }: EventSettings, advise: (advice: string) => void) {
    this.#isArticles = articles;
    this.#advise = advise;
    this.#unmatched = [
      // A missing text needs no advice: it makes a dead letter that names the field.
      ...(["id", "seq", "last", "meta"] satisfies (keyof FieldPaths)[])
        .filter((name) => fields[name] !== USUAL_FIELDS[name])
        .map((name) => ({ flag: `--${name}-field`, path: fields[name] })),
      ...(fields.texts ?? []).map((path) => ({ flag: "--text-fields", path })),
    ];
  }

  see(value: unknown, key: unknown, content: Content): void {
    if (!isObject(value)) return;
    this.#records++;
    if (this.#unmatched.length > 0) {
      this.#unmatched = this.#unmatched.filter(({ path }) => valueAt(value, path) === undefined);
      this.#report((flag) => this.#records >= PATIENCE[flag === "--last-field" ? "last" : "other"]);
    }
    if (this.#hasHinted) return;
    if (!this.#isArticles && looksLikeArticle(value)) {
      this.#hint(
        "these records look like whole articles; --articles tags the title too, publishes each " +
          "at once, and takes the same id again as a correction",
      );
    } else if (this.#isArticles && !(content instanceof Refusal)) {
      if ((idOfKey(key) ?? content.docId) === content.docId) return;
      this.#hint("an article's key is not its id, so a tombstone would retract the key instead");
    }
  }

  end(): void {
    if (this.#records > 0) this.#report(() => true);
  }

  #hint(hint: string): void {
    this.#hasHinted = true;
    this.#advise(hint);
  }

  #report(isDue: (flag: string) => boolean): void {
    for (const { flag, path } of this.#unmatched.filter(({ flag }) => isDue(flag))) {
      const records = this.#records === 1
        ? "the first record"
        : `the first ${this.#records} records`;
      const hint = path.includes(",") ? "; it takes one path, not a list" : "";
      this.#advise(`${flag} ${JSON.stringify(path)} matches nothing in ${records}${hint}`);
    }
    this.#unmatched = this.#unmatched.filter(({ flag }) => !isDue(flag));
  }
}
