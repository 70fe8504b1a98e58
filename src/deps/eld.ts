// deno-lint-ignore-file no-import-prefix

export interface LanguageDetector {
  detect(text: string): { language: string; isReliable(): boolean };
}

/** Its tables take some tenths of a second to load. */
export async function loadLanguageDetector(): Promise<LanguageDetector> {
  return (await import("npm:eld@2.1.1/extrasmall")).eld;
}
