/** Computed, so that it is downloaded only for a model with an encoder. */
const TOKENIZERS = "npm:@huggingface/tokenizers@0.2.0";

/** The part of the package's `Tokenizer` that docl uses. Its own typings do not resolve in Deno. */
export interface PieceTokenizer {
  encode(text: string, options?: { add_special_tokens: boolean }): { ids: number[] };
}

/** Takes the contents of a `tokenizer.json`. */
export async function createTokenizer(definition: object): Promise<PieceTokenizer> {
  const { Tokenizer } = await import(TOKENIZERS);
  return new Tokenizer(definition, {});
}
