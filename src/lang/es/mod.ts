import type { Language } from "../language.ts";
import { wordSet } from "../word_set.ts";
import { names } from "./names.ts";
import { cues } from "./cues.ts";
import { salience } from "./salience.ts";
import { splitting } from "./splitting.ts";

export const es: Language = {
  code: "es",
  commonWords: wordSet(
    `el la los las del de y en que por con para una un se su sus al es más como pero
    fue según tras sobre entre este esta han`,
  ),
  splitting,
  names,
  cues,
  salience,
};
