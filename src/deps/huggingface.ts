// deno-lint-ignore-file no-import-prefix
import type * as hub from "npm:@huggingface/hub@2.17.11";

/** Computed, so that they are downloaded only for a model with an encoder. */
const HUB = "npm:@huggingface/hub@2.17.11";
const TOKENIZERS = "npm:@huggingface/tokenizers@0.2.0";

export function importHub(): Promise<typeof hub> {
  return import(HUB);
}

/** The part of the package's `Tokenizer` that docl uses. Its own typings do not resolve in Deno. */
export interface PieceTokenizer {
  encode(text: string, options?: { add_special_tokens: boolean }): { ids: number[] };
}

/** Takes the contents of a `tokenizer.json`. */
export async function createTokenizer(definition: object): Promise<PieceTokenizer> {
  const { Tokenizer } = await import(TOKENIZERS);
  return new Tokenizer(definition, {});
}
