import { createTokenizer } from "../../deps/huggingface.ts";
import type { InferenceSession, OnnxRuntime } from "../../deps/onnxruntime.ts";
import type { ContextEncoder, SentenceContext } from "../../labelling/context.ts";
import { rowOf } from "../../network/ndarray.ts";
import type { TokenTable } from "../../labelling/tokens.ts";
import { loadOnnxRuntime } from "../onnx/load.ts";
import { SESSION_OPTIONS } from "../onnx/runner.ts";
import { firstPosition } from "./graph.ts";
import { PieceCutter, type Pieces } from "./pieces.ts";
import type { ReadyEncoder } from "./prepare.ts";
import { windowsOver } from "./windows.ts";

/** In word pieces. Attention's cost grows with the square of a window. */
const LONGEST_WINDOW = 384;
const MARGIN = 32;

/** A frozen BERT or RoBERTa on ONNX Runtime. A token's features are the mean of its pieces'. */
export class Encoder implements ContextEncoder, AsyncDisposable {
  private constructor(
    private readonly ready: ReadyEncoder,
    private readonly cutter: PieceCutter,
    private readonly ort: OnnxRuntime,
    private readonly session: InferenceSession,
  ) {}

  static async open(ready: ReadyEncoder): Promise<Encoder> {
    const tokenizer = await createTokenizer(
      JSON.parse(await Deno.readTextFile(ready.tokenizerPath)),
    );
    const ort = await loadOnnxRuntime();
    const session = await ort.InferenceSession.create(ready.graphPath, SESSION_OPTIONS);
    return new Encoder(ready, new PieceCutter(tokenizer), ort, session);
  }

  async encode(table: TokenTable): Promise<SentenceContext[]> {
    const documents: SentenceContext[][] = [];
    for (const sentences of table.sentencesByDocument()) {
      documents.push(await this.#pool(this.cutter.cut(table, sentences)));
    }
    return documents.flat();
  }

  /** Only one window's states are held at a time, whatever the document's length. */
  async #pool({ ids, sentences }: Pieces): Promise<SentenceContext[]> {
    const { config } = this.ready, dims = config.hidden_size;
    const longest =
      Math.min(LONGEST_WINDOW, config.max_position_embeddings - firstPosition(config)) - 2;
    const windows = windowsOver(ids.length, { longest, margin: Math.min(MARGIN, longest >> 2) });
    const contexts: SentenceContext[] = [], mean = new Float32Array(dims);
    let at = -1, states: Float32Array = new Float32Array();
    for (const tokens of sentences) {
      const context = new Float16Array(tokens.length * dims);
      for (const [token, { start, end }] of tokens.entries()) {
        mean.fill(0);
        for (let piece = start; piece < end; piece++) {
          while (at < 0 || piece >= windows[at].own.end) {
            at++;
            states = await this.states(ids.slice(windows[at].start, windows[at].end));
          }
          const state = rowOf(states, 1 + piece - windows[at].start, dims);
          for (let i = 0; i < dims; i++) mean[i] += state[i] / (end - start);
        }
        context.set(mean, token * dims);
      }
      contexts.push(context);
    }
    return contexts;
  }

  /** [pieces + 2, dims]: the first and last rows are those of the window's own marks. */
  async states(window: number[]): Promise<Float32Array> {
    const pieces = Int32Array.of(this.cutter.opening, ...window, this.cutter.closing);
    const positions = pieces.map((_, i) => firstPosition(this.ready.config) + i);
    const tensor = (data: Int32Array) => new this.ort.Tensor(data, [1, data.length]);
    const outputs = await this.session.run({
      pieces: tensor(pieces),
      positions: tensor(positions),
    });
    return outputs.states.data as Float32Array;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.session.release();
  }
}
