/** One sentence's contextual features, [tokens, dims]. */
export type SentenceContext = Float16Array | Float32Array;

/** A range of tokens in a `TokenTable`; `end` is exclusive. */
export interface TokenRange {
  start: number;
  end: number;
}

/** The tokens of one or more documents, end to end, with each word form stored once. */
export class TokenTable {
  readonly forms: string[] = [];
  /** For each token, its index in `forms`. */
  readonly formOf: Int32Array;
  readonly sentences: TokenRange[] = [];
  readonly documents: TokenRange[] = [];
  readonly #sentenceCounts: number[];

  /** Takes documents of sentences of word forms, and each sentence's features if they are known. */
  constructor(
    documents: readonly (readonly (readonly string[])[])[],
    readonly contexts?: readonly SentenceContext[],
  ) {
    this.#sentenceCounts = documents.map(({ length }) => length);
    let count = 0;
    for (const document of documents) for (const sentence of document) count += sentence.length;
    this.formOf = new Int32Array(count);

    const ids = new Map<string, number>();
    let end = 0;
    for (const document of documents) {
      const documentStart = end;
      for (const sentence of document) {
        const start = end;
        for (const form of sentence) {
          let id = ids.get(form);
          if (id === undefined) ids.set(form, id = this.forms.push(form) - 1);
          this.formOf[end++] = id;
        }
        this.sentences.push({ start, end });
      }
      this.documents.push({ start: documentStart, end });
    }
  }

  sentencesByDocument(): TokenRange[][] {
    let next = 0;
    return this.#sentenceCounts.map((count) => this.sentences.slice(next, next += count));
  }

  /** For each token, its sentence's index. */
  sentenceOfTokens(): Int32Array {
    const sentenceOf = new Int32Array(this.length);
    this.sentences.forEach(({ start, end }, i) => sentenceOf.fill(i, start, end));
    return sentenceOf;
  }

  formsOf({ start, end }: TokenRange): string[] {
    return Array.from(this.formOf.subarray(start, end), (id) => this.forms[id]);
  }

  get length(): number {
    return this.formOf.length;
  }
}
