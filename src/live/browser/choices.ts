/// <reference lib="dom" />
// What the reader has chosen lives in the address, so that it can be bookmarked, and Back undoes it.
import { type Child, html } from "../../server/browser/dom.ts";
import { coloured } from "../../server/browser/marks.ts";
import type { EntryView } from "../view.ts";

export interface Choices {
  /** In minutes, or `all`. */
  span: string;
  search: string;
  entity: string;
  /** `true` or empty. */
  watched: string;
}

const USUAL: Choices = { span: "1440", search: "", entity: "", watched: "" };

export function choices(): Choices {
  const given = new URLSearchParams(location.hash.slice(1));
  const entries = Object.entries(USUAL).map(([name, usual]) => [name, given.get(name) ?? usual]);
  return Object.fromEntries(entries);
}

export function choose(changes: Partial<Choices>, { replace = false } = {}): void {
  const chosen = Object.entries({ ...choices(), ...changes })
    .filter(([name, value]) => value !== USUAL[name as keyof Choices]);
  history[replace ? "replaceState" : "pushState"](null, "", `#${new URLSearchParams(chosen)}`);
  dispatchEvent(new Event("hashchange"));
}

/** The attributes of a link to an entry's articles. A plain click keeps the other choices. */
export function linkTo(id: string): Record<string, string> {
  return { href: `#${new URLSearchParams({ entity: id })}`, "data-entity": id };
}

export function chip({ id, name, type, watched }: EntryView, ...more: Child[]): HTMLElement {
  const attributes = { ...linkTo(id), class: watched ? "chip watched" : "chip" };
  return coloured(html("a", attributes, html("bdi", {}, name), ...more), type);
}
