import { HtmlPage } from "../../src/render/html.ts";
import { analysed, markedDocument as ungrouped } from "../support/entities.ts";

export function grouped(document) {
  return { ...document, groups: analysed(document.messages, document.entities).groups };
}

export const markedDocument = (source, fields) => grouped(ungrouped(source, fields));

export function pageOf(documents, options) {
  const page = new HtmlPage(options);
  for (const document of documents) page.document(document);
  return [page.head(), ...page.foot()].join("");
}

/** The fingerprints of a story's copy: `kept` of the story's 16, and the rest the copy's own. */
export function fingerprintsOf(story, kept = 16) {
  const own = crypto.randomUUID();
  return { fingerprints: Array.from({ length: 16 }, (_, i) => `${i < kept ? story : own}${i}`) };
}
