import type { Language } from "../lang/language.ts";
import { sentenceOfTokens } from "../text/split.ts";
import type { Token } from "../text/token.ts";
import { tokenise, type Tokeniser } from "../text/tokenisers.ts";
import { type Passage, TooLargeError } from "./document.ts";

/** A sentence's tokens, and the passage that their offsets point into. */
export interface DocSentence {
  passage: Passage;
  tokens: Token[];
}

/** A longer text is split a stretch at a time, so that the limit is met before memory runs out. */
const MAX_STRETCH = 250_000;
/** Where a stretch may end, the best first: after a paragraph, a sentence, a line or a word. */
const BREAKS = ["\n\n", ".\n", ". ", "\n", " "];

/** Prose has a token for every five characters, and memory is spent by the token. */
const FREE_TOKENS = 250_000, MIN_CHARACTERS_PER_TOKEN = 3;

export function sentencesOf(
  passages: Passage[],
  tokeniser: Tokeniser,
  { splitting }: Language,
): DocSentence[] {
  const sentences: DocSentence[] = [];
  let allowed = FREE_TOKENS;
  for (const passage of passages) {
    const { text } = passage;
    for (let start = 0, end = 0; end < text.length || start === 0; start = end || 1) {
      end = passage.tokens ? text.length : endOfStretch(text, start);
      const split = passage.tokens
        ? [sentenceOfTokens(passage.tokens)]
        : tokenise(text.slice(start, end), tokeniser, splitting);
      allowed += (end - start) / MIN_CHARACTERS_PER_TOKEN;
      for (const tokens of split) {
        if (start > 0) { for (const token of tokens) token.start += start, token.end += start; }
        sentences.push({ passage, tokens });
        allowed -= tokens.length;
      }
      if (allowed >= 0) continue;
      throw new TooLargeError(
        `the text is not prose: it has over ${FREE_TOKENS} tokens, and more than one for every ` +
          `${MIN_CHARACTERS_PER_TOKEN} characters`,
      );
    }
  }
  return sentences;
}

function endOfStretch(text: string, start: number): number {
  const end = start + MAX_STRETCH;
  if (end >= text.length) return text.length;
  const from = end - MAX_STRETCH / 10, tail = text.slice(from, end);
  const mark = BREAKS.find((mark) => tail.includes(mark));
  if (mark) return from + tail.lastIndexOf(mark) + mark.length;
  return text.codePointAt(end - 1)! > 0xffff ? end - 1 : end;
}
