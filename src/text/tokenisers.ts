import type { Splitting } from "../lang/splitting.ts";
import { type Cutter, hyphensAndUnits, joinedPlaces } from "./compounds.ts";
import { splitRepaired } from "./feed/repair.ts";
import { NEUTRAL_FORM, normalise } from "./normalise.ts";
import { splitText } from "./split.ts";
import type { Sentence, Token } from "./token.ts";

/** How text is split. A model names the one that it was trained with, so none may change. */
export type Tokeniser = "news" | "chemical" | "feed" | "feed-split";
export const TOKENISERS = ["news", "chemical", "feed", "feed-split"] as const satisfies Tokeniser[];

/** Letters, a number, or one other character; each with the marks and joiners that belong to it. */
const PIECE =
  /\p{L}[\p{L}\p{M}\p{Cf}]*|\p{N}[\p{N}\p{M}\p{Cf}]*|\S(?:[\p{M}\p{Emoji_Modifier}]|\u200d\S)*/gu;

/** Splits raw text as a model's training text was split. The default language is English. */
export function tokenise(text: string, tokeniser: Tokeniser, lang?: Splitting): Sentence[] {
  switch (tokeniser) {
    case "news":
      return splitText(text, { lang });
    case "chemical":
      return splitText(text, { lang }).map((sentence) =>
        sentence.flatMap((token) => piecesOf(token, text))
      );
    case "feed":
      return splitFeed(text, joinedPlaces, lang);
    case "feed-split":
      return splitFeed(text, hyphensAndUnits, lang);
  }
}

/**
 * The tokeniser whose tokens are whole words, in the text as `tokeniser` reads it. Users' names are
 * split by it and sought in its tokens, so that "Royce" is not found in "Rolls-Royce".
 */
export function wordTokeniser(tokeniser: Tokeniser): Tokeniser {
  return tokeniser === "news" || tokeniser === "chemical" ? "news" : "feed";
}

/** Whether a model trained with one can label the other's tokens. `news` and `feed` seldom differ. */
export function haveLikeTokens(one: Tokeniser, other: Tokeniser): boolean {
  return one === other || [one, other].every((name) => name === "news" || name === "feed");
}

function splitFeed(text: string, cutter: Cutter, lang?: Splitting): Sentence[] {
  return splitRepaired(text, (copy) => splitText(copy, { lang, signsInNames: true, cutter }));
}

/**
 * A chemical name may start or end at any sign or digit, as in "Ca2+-dependent", and may hold signs
 * that no news name has, such as "·" and "≡". Those keep a form of their own.
 */
function piecesOf({ start, end }: Token, text: string): Token[] {
  return Array.from(text.slice(start, end).matchAll(PIECE), ({ 0: piece, index }) => {
    const form = normalise(piece);
    return {
      start: start + index,
      end: start + index + piece.length,
      form: form === NEUTRAL_FORM ? piece : form,
    };
  });
}
