import type { ContextWriter, SentenceContext } from "./context.ts";

import type { TokenTable } from "./tokens.ts";

/** Each token's contextual features. They stay as they came, and are standardised as they are read. */
export class TokenContexts {
  readonly #sentenceOf: Int32Array;

  constructor(
    private readonly table: TokenTable,
    private readonly contexts: readonly SentenceContext[],
    private readonly writer: ContextWriter,
  ) {
    this.#sentenceOf = table.sentenceOfTokens();
  }

  write(token: number, into: Float32Array, at: number): void {
    const sentence = this.#sentenceOf[token];
    this.writer(this.contexts[sentence], token - this.table.sentences[sentence].start, into, at);
  }
}

/** Each token's `x`: its word form's row of `forms`, then its contextual features if there are any. */
export class TokenInputs {
  constructor(
    readonly width: number,
    private readonly formOf: Int32Array,
    private readonly forms: readonly Float32Array[],
    private readonly contexts?: TokenContexts,
  ) {}

  /** Into row `place` of a batch. */
  write(token: number, batch: Float32Array, place: number): void {
    const form = this.forms[this.formOf[token]];
    batch.set(form, place * this.width);
    this.contexts?.write(token, batch, place * this.width + form.length);
  }
}
