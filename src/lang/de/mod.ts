import type { Language } from "../language.ts";
import { wordSet } from "../word_set.ts";
import { names } from "./names.ts";
import { cues } from "./cues.ts";
import { salience } from "./salience.ts";
import { splitting } from "./splitting.ts";

export const de: Language = {
  code: "de",
  commonWords: wordSet(
    `der die das und den dem des ist mit von zu zum zur im auf ein eine einen einem
    einer nicht sich auch nach bei für wird wurde werden aus über dass sind gegen`,
  ),
  splitting,
  names,
  cues,
  salience,
};
