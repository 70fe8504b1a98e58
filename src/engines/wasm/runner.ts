// The wasm engine, as a labeller uses it. Word forms' ids go in, and mentions come out.

import { Features } from "../../labelling/features.ts";
import type { TokenContexts } from "../../labelling/inputs.ts";
import { Memory } from "../../labelling/memory.ts";
import type {
  Drafted,
  Inference,
  InferenceRunner,
  ScoredSpan,
  SentenceToLabel,
} from "../../labelling/inference.ts";
import type { TokenTable } from "../../labelling/tokens.ts";
import { labelCount, OUTSIDE } from "../../network/labels.ts";
import { floats, rowOf } from "../../network/ndarray.ts";
import type { Precision } from "../engine_name.ts";
import { FormIds } from "./form_ids.ts";
import { compileEngine, Instance, type InstanceOptions } from "./instance.ts";

const CACHE_BYTES = 24 * 2 ** 20;
/** WebAssembly cannot give memory back, so an instance that has grown by this much is replaced. */
const MAX_GROWTH = 128 * 2 ** 20;

// The layouts of `Sentence` and `Token` in assembly/document.ts, and of `Span` in assembly/spans.ts.
const SENTENCE_INTS = 4, SPAN_INTS = 8;
const TOKEN = { ints: 7, entropy: 3, isOpen: 5, refined: 6 };
const NOT_REFINED = -2;

export class WasmRunner implements InferenceRunner, AsyncDisposable {
  private constructor(
    private readonly options: Pick<InstanceOptions, "engine" | "float32" | "cacheBytes">,
  ) {}

  static async open(precision: Precision, cacheBytes = CACHE_BYTES): Promise<WasmRunner> {
    const engine = await compileEngine();
    return new WasmRunner({ engine, float32: precision === "float32", cacheBytes });
  }

  inference(...[model, settings, masks]: Parameters<InferenceRunner["inference"]>): WasmInference {
    // A stream in several languages has far more word forms than one in English.
    const isMultilingual = (model.manifest.languages?.length ?? 1) > 1;
    const cacheBytes = this.options.cacheBytes * (isMultilingual ? 4 : 1);
    return new WasmInference({ ...this.options, cacheBytes, model, settings, masks });
  }

  /** The garbage collector frees the instances. */
  async [Symbol.asyncDispose](): Promise<void> {}
}

interface Running {
  instance: Instance;
  forms: FormIds;
  maxBytes: number;
  /** The table whose drafts are in its memory. */
  table?: TokenTable;
}

export class WasmInference implements Inference {
  readonly #features: Features;
  #running?: Running;
  #ids = new Int32Array(1024);

  constructor(private readonly options: InstanceOptions) {
    this.#features = new Features(options.model.manifest, options.model.vectors);
    this.#running = this.#start();
  }

  #start(): Running {
    const instance = new Instance(this.options);
    const maxBytes = instance.ints.byteLength + this.options.cacheBytes + MAX_GROWTH;
    const { data: offsets } = this.options.model.weights.get("draft.wordOffsets")!;
    return { instance, forms: new FormIds(instance, this.#features, offsets), maxBytes };
  }

  /** An instance that fails is dropped, since it may have stopped anywhere. */
  #use<T>(work: (running: Running) => T): T {
    const running = this.#running ?? this.#start();
    this.#running = undefined;
    const result = work(running);
    if (running.instance.ints.byteLength <= running.maxBytes) this.#running = running;
    return result;
  }

  spans(sentences: readonly SentenceToLabel[]): ScoredSpan[] {
    return this.#use((running) => {
      const { instance } = running, { exports } = instance;
      this.#load(running, sentences);
      exports.draft();
      exports.gate();
      exports.refine();
      return this.#readSpans(instance, exports.findSpans());
    });
  }

  #load(running: Running, sentences: readonly SentenceToLabel[]): void {
    const { instance, forms } = running;
    const count = sentences.reduce((sum, { tokens }) => sum + tokens.length, 0);
    if (count > this.#ids.length) this.#ids = new Int32Array(2 * count);
    running.table = undefined;
    forms.makeRoom();
    let next = 0;
    for (const { tokens } of sentences) {
      for (let i = 0; i < tokens.length; i++) this.#ids[next++] = forms.idOf(tokens[i].form);
    }
    forms.flush();

    instance.exports.begin(forms.count, count, sentences.length);
    const { ints } = instance;
    ints.set(this.#ids.subarray(0, count), instance.index("formIds"));
    let at = instance.index("sentences"), end = 0;
    for (const { tokens, document, isWanted } of sentences) {
      ints[at] = end;
      ints[at + 1] = end += tokens.length;
      ints[at + 2] = document;
      ints[at + 3] = Number(isWanted);
      at += SENTENCE_INTS;
    }
  }

  #readSpans(instance: Instance, count: number): ScoredSpan[] {
    const { ints, floats } = instance, { types } = this.options.model.manifest;
    const spans: ScoredSpan[] = [];
    for (let at = instance.index("spans"); spans.length < count; at += SPAN_INTS) {
      const draftType = ints[at + 4];
      spans.push({
        sentence: ints[at],
        start: ints[at + 1],
        end: ints[at + 2],
        type: types[ints[at + 3]],
        draftType: draftType === NOT_REFINED
          ? undefined
          : draftType < 0
          ? OUTSIDE
          : types[draftType],
        weakest: floats[at + 5],
        weakestDraft: floats[at + 6],
        uncertainty: floats[at + 7],
      });
    }
    return spans;
  }

  // The rest is for scoring, cascades, explanations and contextual features, which need every
  // token's probabilities in JavaScript.

  draft(table: TokenTable, memory: number, contexts?: TokenContexts): Promise<Drafted> {
    const labels = labelCount(this.options.model.manifest.types);
    const drafted: Drafted = {
      table,
      probabilities: floats(table.length, labels),
      uncertainty: new Float32Array(table.length),
      memory: new Memory(table, memory, 0),
      refine: (...args) => Promise.try(() => this.#refine(drafted, contexts, ...args)),
    };
    return Promise.try(() =>
      this.#use((running) => {
        this.#draftTable(running, table, contexts);
        const { instance } = running, { floats } = instance, tokens = instance.index("tokens");
        const drafts = instance.index("drafts"), stride = instance.index("draftStride");
        for (let token = 0, at = drafts; token < table.length; token++, at += stride) {
          drafted.probabilities.data.set(floats.subarray(at, at + labels), token * labels);
          drafted.uncertainty[token] = floats[tokens + token * TOKEN.ints + TOKEN.entropy];
        }
        return drafted;
      })
    );
  }

  #draftTable(running: Running, table: TokenTable, contexts?: TokenContexts): void {
    const sentences = table.sentencesByDocument().flatMap((ranges, document) =>
      ranges.map((range) => {
        const tokens = table.formsOf(range).map((form) => ({ form }));
        return { tokens, document, isWanted: true };
      })
    );
    this.#load(running, sentences);
    running.table = table;
    running.instance.contexts = contexts;
    running.instance.exports.draft();
  }

  #refine(
    { table, probabilities }: Drafted,
    contexts: TokenContexts | undefined,
    ...[sentences, isOpen, into]: Parameters<Drafted["refine"]>
  ): void {
    const open: number[] = [], [, labels] = probabilities.shape;
    for (const { start, end } of sentences) {
      for (let token = start; token < end; token++) if (isOpen(token)) open.push(token);
    }
    if (open.length === 0) return;
    this.#use((running) => {
      if (running.table !== table) this.#draftTable(running, table, contexts);
      const { instance } = running, tokens = instance.index("tokens");
      const drafts = instance.index("drafts"), stride = instance.index("draftStride");
      const fieldsOf = (token: number) => tokens + token * TOKEN.ints;
      for (let token = 0; token < table.length; token++) {
        instance.floats.set(rowOf(probabilities.data, token, labels), drafts + token * stride);
        instance.ints[fieldsOf(token) + TOKEN.isOpen] = 0;
      }
      for (const token of open) instance.ints[fieldsOf(token) + TOKEN.isOpen] = 1;
      instance.exports.refine();
      const { ints, floats } = instance, { memory } = this.options.settings;
      for (const token of open) {
        const at = ints[fieldsOf(token) + TOKEN.refined] >>> 2;
        into.probabilities.set(floats.subarray(at, at + labels), token * labels);
        into.refined.set(token, floats.slice(at + stride, at + stride + memory));
      }
    });
  }
}
