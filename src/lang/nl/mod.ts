import type { Language } from "../language.ts";
import { wordSet } from "../word_set.ts";
import { names } from "./names.ts";
import { cues } from "./cues.ts";
import { salience } from "./salience.ts";
import { splitting } from "./splitting.ts";

export const nl: Language = {
  code: "nl",
  commonWords: wordSet(
    `de het een van op te en dat die voor met zijn niet aan ook bij naar om door werd
    wordt heeft uit maar volgens tegen nog`,
  ),
  splitting,
  names,
  cues,
  salience,
};
