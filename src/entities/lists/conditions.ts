import { wordsOf } from "../../names/words.ts";
import type { Doc } from "../doc.ts";

/** Words or phrases that say which articles a row is for. Case and accents do not count. */
export interface Conditions {
  /** The article must have one of these. */
  requires?: string[];
  /** It must have none of these. */
  excludes?: string[];
}

/** For each document, its folded text and the phrases that were sought in it. */
const texts = new WeakMap<Doc, { text: string; has: Map<string, boolean> }>();

/** Whether the article, with its earlier parts, is one that the row is for. */
export function holdsIn(doc: Doc, { requires, excludes }: Conditions): boolean {
  const has = (phrase: string) => hasPhrase(doc, phrase);
  return (!requires?.length || requires.some(has)) && !excludes?.some(has);
}

function hasPhrase(doc: Doc, phrase: string): boolean {
  let known = texts.get(doc);
  if (!known) {
    const text = doc.passages.map(({ text }) => folded(text)).join("\n");
    texts.set(doc, known = { text, has: new Map() });
  }
  let has = known.has.get(phrase);
  if (has === undefined) known.has.set(phrase, has = known.text.includes(folded(phrase)));
  return has;
}

/** Words between spaces. An apostrophe parts them, as in `Australia's` and `l'Australie`. */
function folded(text: string): string {
  return ` ${wordsOf(text.replace(/['’]/g, " ").replaceAll("&amp;", "&")).join(" ")} `;
}
