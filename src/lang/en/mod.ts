import type { Language } from "../language.ts";
import { wordSet } from "../word_set.ts";
import { names } from "./names.ts";
import { cues } from "./cues.ts";
import { salience } from "./salience.ts";
import { splitting } from "./splitting.ts";

export const en: Language = {
  code: "en",
  commonWords: wordSet(
    `the and that with from which were been said says this their they its after his
    she who would than into about when where during between against over other there
    these those while but not you your our what how why being could should because
    more new people up out least`,
  ),
  splitting,
  names,
  cues,
  salience,
};
