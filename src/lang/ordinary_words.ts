// Each language's ordinary words, as `deno task words` compiles them.

import de from "./de/words.json" with { type: "json" };
import en from "./en/words.json" with { type: "json" };
import es from "./es/words.json" with { type: "json" };
import fr from "./fr/words.json" with { type: "json" };
import it from "./it/words.json" with { type: "json" };
import nl from "./nl/words.json" with { type: "json" };
import pt from "./pt/words.json" with { type: "json" };

/** In lower case, without accents, and separated by spaces. */
export interface OrdinaryWords {
  /** Words that are often written as no name. */
  ordinary: string;
  /** Words that show the word before them to be a subject, as `said` does. Empty if not known. */
  afterSubject: string;
}

export const ORDINARY_WORDS: Record<string, OrdinaryWords> = { en, fr, de, es, pt, it, nl };
