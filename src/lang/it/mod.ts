import type { Language } from "../language.ts";
import { wordSet } from "../word_set.ts";
import { names } from "./names.ts";
import { cues } from "./cues.ts";
import { salience } from "./salience.ts";
import { splitting } from "./splitting.ts";

export const it: Language = {
  code: "it",
  commonWords: wordSet(
    `il di che per della delle degli dei del la le lo gli con una un non nel nella
    alla al sono si da dal sul dopo anche più stato hanno`,
  ),
  splitting,
  names,
  cues,
  salience,
};
