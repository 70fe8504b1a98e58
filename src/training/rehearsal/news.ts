// The bundled sample of ordinary news. It is model-written, and its events are made up.

import { languageData } from "../../lang/languages.ts";
import { tokenise, type Tokeniser } from "../../text/tokenisers.ts";
import type { LabelledDocument } from "../corpus.ts";
import articles from "./news.json" with { type: "json" };

/** The articles in a model's languages, with no labels. */
export function sampleNews(tokeniser: Tokeniser, languages = ["en"]): LabelledDocument[] {
  return Object.entries(articles).filter(([code]) => languages.includes(code))
    .flatMap(([code, texts]) =>
      texts.map((text) =>
        tokenise(text, tokeniser, languageData(code).splitting)
          .map((tokens) => ({ forms: tokens.map(({ form }) => form), mentions: [] }))
      )
    );
}
