import { NEUTRAL_FORM } from "../text/normalise.ts";
import { characterPositions, type Features } from "./features.ts";
import { FormCache } from "./form_cache.ts";
import type { GraphRunner, Outputs } from "../network/graphs.ts";
import { type TokenContexts, TokenInputs } from "./inputs.ts";
import { labelCount } from "../network/labels.ts";
import type { Architecture, Screen } from "../network/architecture.ts";
import { Memory } from "./memory.ts";
import { type Floats, floats, type NdArray, rowOf, sizeOf } from "../network/ndarray.ts";
import type { Inputs } from "../network/network.ts";
import { batchByLength, type BatchLimits, lengthOf, type Row, rowsOf } from "./rows.ts";
import { hasCapital, mayBeName, screenedRange } from "./screen.ts";
import type { TokenTable } from "./tokens.ts";
import { formWidth, inputWidth } from "../network/weights.ts";

/** What stage 1 leaves for stage 2. */
export interface Drafts {
  table: TokenTable;
  x: TokenInputs;
  /** [tokens, L]. */
  probabilities: Floats;
  /** The entropy of each token's draft, in nats. */
  uncertainty: Float32Array;
  memory: Memory;
}

export interface DraftOptions {
  /** How many other occurrences a token reads. */
  memory: number;
  /** The masks of each Monte Carlo pass over a batch of `rows`. None means one pass, dropout off. */
  masks?: (rows: number) => Inputs<Floats>[];
  isHidden?: (form: string) => boolean;
  /** For a model that reads contextual features. */
  contexts?: TokenContexts;
  screen?: Screen;
}

/** About 1 KiB each. */
const CACHED_FORMS = 32_768;

/** A character position costs about this many times less than a token does. */
const POSITIONS_PER_TOKEN = 8;

/** Indices into `forms`, in batches for `embed`. */
export function formBatches(forms: readonly string[], limits: BatchLimits): number[][] {
  return batchByLength([...forms.keys()], (form) => characterPositions(forms[form]), {
    tokens: limits.tokens * POSITIONS_PER_TOKEN,
    padding: limits.padding * POSITIONS_PER_TOKEN,
  });
}

export function rowLengths(rows: readonly Row[]): NdArray {
  return { shape: [rows.length], data: Int32Array.from(rows, lengthOf) };
}

/** Runs stage 1 over a table of tokens, and writes the memory. */
export class Drafter {
  readonly #cache = new FormCache(CACHED_FORMS);
  /** Room for batches, used again because fresh memory costs a page fault every few tokens. */
  readonly #spares: Float32Array[] = [];
  constructor(
    private readonly architecture: Architecture,
    private readonly features: Features,
    private readonly runner: GraphRunner,
  ) {}

  async draft(table: TokenTable, options: DraftOptions): Promise<Drafts> {
    const { types, network } = this.architecture;
    const forms = await this.#embed(table.forms, options.isHidden);
    const drafts: Drafts = {
      table,
      x: new TokenInputs(inputWidth(this.architecture), table.formOf, forms, options.contexts),
      probabilities: floats(table.length, labelCount(types)),
      uncertainty: new Float32Array(table.length),
      memory: new Memory(table, options.memory, 2 * network.lstmUnits),
    };
    const all = options.screen
      ? screenedRows(drafts, forms, options.screen)
      : rowsOf(table.sentences);
    for (const rows of batchByLength(all, lengthOf, this.runner.limits)) {
      await this.#draftRows(rows, drafts, options.masks?.(rows.length) ?? []);
    }
    return drafts;
  }

  /** Each word form's part of `x`. A hidden word is drawn afresh, so training bypasses the cache. */
  async #embed(
    forms: readonly string[],
    isHidden: DraftOptions["isHidden"],
  ): Promise<Float32Array[]> {
    const width = formWidth(this.architecture),
      cache = this.runner.embedsAlike && !isHidden ? this.#cache : undefined;
    const rows = forms.map((form) => cache?.get(form));
    const missing = [...forms.keys()].filter((form) => !rows[form]);
    for (const batch of formBatches(missing.map((form) => forms[form]), this.runner.limits)) {
      const batched = batch.map((i) => forms[missing[i]]);
      const { x } = await this.runner.run("embed", this.features.of(batched, isHidden));
      batch.forEach((place, i) => {
        const row = rows[missing[place]] = x.slice(i * width, (i + 1) * width);
        cache?.set(batched[i], row);
      });
    }
    return rows as Float32Array[];
  }

  async #draftRows(rows: Row[], drafts: Drafts, masks: Inputs<Floats>[]): Promise<void> {
    const { table, memory } = drafts;
    const { width } = drafts.x, { shape: [, labels], data: kept } = drafts.probabilities;
    const placeOf = (token: number, row: number) => (token - rows[row].start) * rows.length + row;

    const shape = [lengthOf(rows[0]), rows.length, width], size = sizeOf(shape);
    const spare = this.#spares.pop(),
      room = spare && spare.length >= size ? spare : new Float32Array(size);
    const x = { shape, data: room.subarray(0, size).fill(0) };
    rows.forEach(({ start, end }, row) => {
      for (let token = start; token < end; token++) {
        drafts.x.write(token, x.data, placeOf(token, row));
      }
    });
    const { hidden, probabilities } = await this.#average({ x, lengths: rowLengths(rows) }, masks);
    this.#spares.push(room);
    rows.forEach(({ own }, row) => {
      for (let token = own.start; token < own.end; token++) {
        const place = placeOf(token, row), first = token * labels;
        // An emoji, a link or a blank is certainly outside every entity, so none spans it either.
        if (table.forms[table.formOf[token]] === NEUTRAL_FORM) kept[first] = 1;
        else for (let i = 0; i < labels; i++) kept[first + i] = probabilities[place * labels + i];
        drafts.uncertainty[token] = entropyOf(kept, first, labels);
        memory.keyOf(token)?.set(rowOf(hidden, place, memory.keyWidth));
      }
    });
  }

  async #average(
    inputs: Inputs<NdArray>,
    masks: Inputs<Floats>[],
  ): Promise<Outputs> {
    if (masks.length === 0) return await this.runner.run("draft", inputs);
    if (this.runner.average) return await this.runner.average(inputs, masks);
    const means: Outputs = {}, share = 1 / masks.length;
    for (const mask of masks) {
      const outputs = await (this.runner.sample?.(inputs, mask) ??
        this.runner.run("sample", { ...inputs, ...mask }));
      for (const [name, values] of Object.entries(outputs)) {
        const mean = means[name] ??= new Float32Array(values.length);
        for (let i = 0; i < values.length; i++) mean[i] += share * values[i];
      }
    }
    return means;
  }
}

/** The rows that own a token which the screen leaves to stage 1. It drafts the other tokens as O. */
function screenedRows(
  { table, probabilities: { shape: [, labels], data } }: Drafts,
  forms: readonly Float32Array[],
  screen: Screen,
): Row[] {
  const passes = forms.map((form) => mayBeName(form, screen));
  for (let token = 0; token < table.length; token++) data[token * labels] = 1;
  return table.sentences.flatMap((sentence) => {
    const read = screenedRange(sentence, screen.margin, {
      passes: (token) => passes[table.formOf[token]],
      hasCapital: (token) => hasCapital(table.forms[table.formOf[token]]),
    });
    return rowsOf([sentence]).flatMap((row) => {
      const start = Math.max(row.own.start, read.start), end = Math.min(row.own.end, read.end);
      return start < end ? [{ ...row, own: { start, end } }] : [];
    });
  });
}

export function entropyOf(
  probabilities: Float32Array,
  from = 0,
  count = probabilities.length,
): number {
  let entropy = 0;
  for (let i = from; i < from + count; i++) {
    // Most labels are so improbable that they would not show, and the logarithm is the cost.
    if (probabilities[i] > 1e-7) entropy -= probabilities[i] * Math.log(probabilities[i]);
  }
  return entropy;
}
