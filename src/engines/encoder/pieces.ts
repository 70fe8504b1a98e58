import type { PieceTokenizer } from "../../deps/huggingface.ts";
import type { TokenRange, TokenTable } from "../../labelling/tokens.ts";

/** Enough for any word, and it keeps a token well within one window. */
const MAX_CHARACTERS = 64;
const MAX_PIECES = 16;

// Encoders learned from running text, so tokens are spaced as they would be written.
const CLINGS_TO_PREVIOUS = /^(?:[.,;:!?%)\]]|n't|'(?:s|re|ve|d|ll|m))$/i;
const CLINGS_TO_NEXT = /^[([$£€]$/;
const ENDS_SENTENCE = /^[.!?"']$/;

/** One document's word pieces. */
export interface Pieces {
  ids: number[];
  /** For each token of each sentence, its pieces: at least one. */
  sentences: TokenRange[][];
}

/** Cuts tokens into an encoder's word pieces. */
export class PieceCutter {
  /** The ids that go before and after a window. */
  readonly opening: number;
  readonly closing: number;

  constructor(private readonly tokenizer: PieceTokenizer) {
    const { ids } = tokenizer.encode("a");
    [this.opening, this.closing] = [ids[0], ids.at(-1)!];
  }

  cut(table: TokenTable, sentences: readonly TokenRange[]): Pieces {
    const ids: number[] = [];
    const known = new Map<string, number[]>();
    const placed = sentences.map(({ start, end }) => {
      const ofToken: TokenRange[] = [];
      let previous = "";
      for (let token = start; token < end; token++) {
        const form = table.forms[table.formOf[token]];
        const clings = CLINGS_TO_PREVIOUS.test(form) || CLINGS_TO_NEXT.test(previous);
        const text = (clings ? "" : " ") + form.slice(0, MAX_CHARACTERS);
        if (!known.has(text)) known.set(text, this.#piecesOf(text));
        ofToken.push({ start: ids.length, end: ids.push(...known.get(text)!) });
        previous = form;
      }
      // Without a mark, a headline or a table's row would run on into the next.
      if (!ENDS_SENTENCE.test(previous)) ids.push(this.closing);
      return ofToken;
    });
    return { ids, sentences: placed };
  }

  #piecesOf(text: string): number[] {
    const { ids } = this.tokenizer.encode(text, { add_special_tokens: false });
    return ids.length > 0 ? ids.slice(0, MAX_PIECES) : [this.closing];
  }
}
