import { en } from "./en/mod.ts";
import type { Language } from "./language.ts";

/** To add a language, give it a folder and put it in this list. */
export const LANGUAGES: readonly Language[] = [en];

/** A language that has no data of its own is read by the rules for English. */
export function languageData(code: string | undefined): Language {
  return LANGUAGES.find((language) => language.code === code) ?? en;
}
