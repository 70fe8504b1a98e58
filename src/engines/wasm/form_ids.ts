import { casingOf, type Features, wordKey } from "../../labelling/features.ts";
import { detached } from "../../detached.ts";
import { hasCapital } from "../../labelling/screen.ts";
import { rowOf } from "../../network/ndarray.ts";
import { LONGEST_ROW } from "../../network/network.ts";
import { NEUTRAL_FORM } from "../../text/normalise.ts";
import { type Instance, NEW_FORM_INTS } from "./instance.ts";

/** When the cache is full, this share stays: the forms that came first, which are the common ones. */
const KEPT_SHARE = 0.25;

/** Numbers word forms in order of arrival, and describes each new one to the engine. */
export class FormIds {
  #ids = new Map<string, number>();
  /** By `wordKey`: the id of the word's first form. */
  #words = new Map<string, number>();
  #pending: string[] = [];
  readonly #capacity: number;

  /** `wordOffsets` is most of the weights, so it stays in the memory that Workers share. */
  constructor(
    private readonly instance: Instance,
    private readonly features: Features,
    private readonly wordOffsets: Float32Array,
  ) {
    this.#capacity = instance.exports.cachedForms.value;
  }

  get count(): number {
    return this.#ids.size;
  }

  /** Call it between documents. Within one, forms may outnumber the cache. */
  makeRoom(): void {
    if (this.count < this.#capacity) return;
    const kept = Math.floor(KEPT_SHARE * this.#capacity);
    const earliest = (ids: Map<string, number>) =>
      new Map(ids.entries().filter(([, id]) => id < kept));
    this.#ids = earliest(this.#ids);
    this.#words = earliest(this.#words);
  }

  /** The engine knows the form after the next `flush`. */
  idOf(form: string): number {
    return this.#ids.get(form) ?? this.#add(detached(form));
  }

  #add(form: string): number {
    if (this.#pending.length === LONGEST_ROW) this.flush();
    this.#pending.push(form);
    return this.#ids.set(form, this.count).size - 1;
  }

  flush(): void {
    const { instance, features } = this,
      { ints, floats, exports } = instance,
      pending = this.#pending;
    if (pending.length === 0) return;
    const first = this.count - pending.length, newForms = instance.index("newForms");
    const vectors = instance.index("vectors"), stride = instance.index("vectorStride");
    const codes = new Uint8Array(ints.buffer, 4 * instance.index("codes"));
    for (let i = 0; i < pending.length; i++) {
      const form = pending[i], key = wordKey(form), at = newForms + i * NEW_FORM_INTS;
      let word = this.#words.get(key);
      if (word === undefined) this.#words.set(key, word = first + i);
      // The fields of `NewForm` in assembly/embed.ts.
      ints[at] = word;
      ints[at + 1] = Number(form === NEUTRAL_FORM);
      ints[at + 2] = Number(hasCapital(form));
      ints[at + 3] = casingOf(form);
      ints[at + 4] = features.spell(form, ints, at + 5);
      const offsets = rowOf(this.wordOffsets, features.frequentWord(key), features.vectors.dims);
      floats.set(offsets, vectors + i * stride);
      const rows = features.vectorRows(form);
      for (const row of rows) {
        codes.set(features.vectors.codesOf(row));
        exports.addVector(i, features.vectors.scaleOf(row, rows.length));
      }
    }
    exports.addForms(first, pending.length);
    this.#pending = [];
  }
}
