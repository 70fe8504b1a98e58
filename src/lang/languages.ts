import type { Language } from "./language.ts";
import * as languages from "./mod.ts";

export const LANGUAGES: readonly Language[] = Object.values(languages);

/** A language that has no data of its own is read by the rules for English. */
export function languageData(code: string | undefined): Language {
  return LANGUAGES.find((language) => language.code === code) ?? languages.en;
}
