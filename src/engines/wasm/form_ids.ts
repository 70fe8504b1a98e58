import { casingOf, type Features, wordKey } from "../../labelling/features.ts";
import { hasCapital } from "../../labelling/screen.ts";
import { LONGEST_ROW } from "../../network/network.ts";
import { NEUTRAL_FORM } from "../../text/normalise.ts";
import { type Instance, NEW_FORM_INTS } from "./instance.ts";
import { StringIds } from "./string_ids.ts";

/** When the cache is full, this share stays: the forms that came first, which are the common ones. */
const KEPT_SHARE = 0.25;

/** Numbers word forms in order of arrival, and describes each new one to the engine. */
export class FormIds {
  readonly #ids = new StringIds();
  /** By `wordKey`. */
  readonly #words = new StringIds();
  #pending: string[] = [];
  readonly #capacity: number;
  /** How many of each stay when the cache is full. */
  readonly #kept: { forms: number; words: number };

  constructor(private readonly instance: Instance, private readonly features: Features) {
    this.#capacity = instance.exports.cachedForms.value;
    this.#kept = { forms: Math.floor(KEPT_SHARE * this.#capacity), words: 0 };
  }

  get count(): number {
    return this.#ids.count;
  }

  /** Call it between documents. Within one, forms may outnumber the cache. */
  makeRoom(): void {
    if (this.count < this.#capacity) return;
    this.#ids.keep(this.#kept.forms);
    this.#words.keep(this.#kept.words);
  }

  /** The engine knows the form after the next `flush`. */
  idOf(form: string): number {
    const { count } = this.#ids, id = this.#ids.idOf(form);
    if (id === count && this.#pending.push(form) === LONGEST_ROW) this.flush();
    return id;
  }

  flush(): void {
    const { instance, features } = this, { ints, exports } = instance, pending = this.#pending;
    if (pending.length === 0) return;
    const first = this.count - pending.length, newForms = instance.index("newForms");
    const codes = new Uint8Array(ints.buffer, 4 * instance.index("codes"));
    for (let i = 0; i < pending.length; i++) {
      const form = pending[i], key = wordKey(form), at = newForms + i * NEW_FORM_INTS;
      if (first + i === this.#kept.forms) this.#kept.words = this.#words.count;
      // The fields of `NewForm` in assembly/embed.ts.
      ints[at] = this.#words.idOf(key);
      ints[at + 1] = Number(form === NEUTRAL_FORM);
      ints[at + 2] = Number(hasCapital(form));
      ints[at + 3] = features.frequentWord(key);
      ints[at + 4] = casingOf(form);
      ints[at + 5] = features.spell(form, ints, at + 6);
      const rows = features.vectorRows(form);
      exports.clearVector(i);
      for (const row of rows) {
        codes.set(features.vectors.codesOf(row));
        exports.addVector(i, features.vectors.scaleOf(row, rows.length));
      }
    }
    exports.addForms(first, pending.length);
    this.#pending = [];
  }
}
