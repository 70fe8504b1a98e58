import type { Language } from "../language.ts";
import { wordSet } from "../word_set.ts";
import { names } from "./names.ts";
import { cues } from "./cues.ts";
import { salience } from "./salience.ts";
import { splitting } from "./splitting.ts";

export const fr: Language = {
  code: "fr",
  commonWords: wordSet(
    `le la les des du de et un une est dans pour sur au aux qui que par avec pas ont
    été sont ce cette ses leur mais selon après contre il elle ne`,
  ),
  splitting,
  names,
  cues,
  salience,
};
