import type { Language } from "../language.ts";
import { wordSet } from "../word_set.ts";
import { names } from "./names.ts";
import { cues } from "./cues.ts";
import { salience } from "./salience.ts";
import { splitting } from "./splitting.ts";

export const pt: Language = {
  code: "pt",
  commonWords: wordSet(
    `de da das do dos em um uma com que para por não na nas nos ao aos os foi pelo
    pela mais seu sua são se após sobre`,
  ),
  splitting,
  names,
  cues,
  salience,
};
