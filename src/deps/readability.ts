// deno-lint-ignore-file no-import-prefix
import type * as readability from "npm:@mozilla/readability@0.6.0";
import type {} from "npm:linkedom@0.18.15";

/** Computed, so that they are downloaded only for a whole web page. Neither fetches anything. */
const READABILITY = "npm:@mozilla/readability@0.6.0";
const LINKEDOM = "npm:linkedom@0.18.15";

/** Its own types ask for the browser's `Document`, wherever a program has those. */
type Readability = new <T>(
  document: Document,
  options: { charThreshold: number; serializer(node: Element): T },
) => readability.Readability<T>;

export function importReadability(): Promise<{ Readability: Readability }> {
  return import(READABILITY);
}

/** What docl uses of the DOM, whose own types Deno leaves out. */
export interface Element {
  textContent: string;
  localName: string;
  append(child: Element | string): void;
  getAttribute(name: string): string | null;
  setAttribute(name: string, value: string): void;
  querySelectorAll(selector: string): Element[];
}

export interface Document {
  title: string;
  body: Element;
  createElement(name: string): Element;
}

/** A page for Readability to work on. It runs no scripts. */
export async function emptyDocument(): Promise<Document> {
  const { parseHTML } = await import(LINKEDOM);
  return parseHTML("<html><head><title></title></head><body></body></html>").document;
}
