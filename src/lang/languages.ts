import { de } from "./de/mod.ts";
import { en } from "./en/mod.ts";
import { es } from "./es/mod.ts";
import { fr } from "./fr/mod.ts";
import { it } from "./it/mod.ts";
import type { Language } from "./language.ts";
import { nl } from "./nl/mod.ts";
import { pt } from "./pt/mod.ts";

/** To add a language, give it a folder and put it in this list. */
export const LANGUAGES: readonly Language[] = [en, fr, de, es, pt, it, nl];

/** A language that has no data of its own is read by the rules for English. */
export function languageData(code: string | undefined): Language {
  return LANGUAGES.find((language) => language.code === code) ?? en;
}
