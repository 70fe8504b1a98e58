/// <reference lib="dom" />
// What the reader has chosen lives in the address, so that it can be bookmarked, and Back undoes it.
import { type Child, html } from "../../server/browser/dom.ts";
import { coloured } from "../../server/browser/marks.ts";
import type { EntryView } from "../view.ts";
import { MAX_SEARCH_LENGTH } from "./limits.ts";
import { remember } from "./reading.ts";
import { REGIONS } from "./regions.ts";

const anything = () => true;

/** Each choice, and what it can be. Anything else in an address counts as no choice. */
const CHOICES = {
  /** In minutes, or `all`. Without it, the server chooses by the source. */
  span: (value: string) => value === "all" || /^[1-9]\d{0,8}$/.test(value),
  search: (value: string) => value.trim() !== "",
  entity: anything,
  watched: (value: string) => value === "true",
  language: anything,
  region: (value: string) => value !== "World" && Object.hasOwn(REGIONS, value),
  /** The kinds that the rankings are narrowed to. */
  people: anything,
  organisations: anything,
  places: anything,
  /** Which half a narrow screen shows. */
  pane: (value: string) => value === "trends",
};

/** Empty where nothing is chosen. */
export type Choices = Record<keyof typeof CHOICES, string>;

export function choices(): Choices {
  return checked(Object.fromEntries(new URLSearchParams(location.hash.slice(1))));
}

function checked(given: Record<string, string | undefined>): Choices {
  const all = Object.fromEntries(
    Object.entries(CHOICES).map(([name, isValid]) => {
      const value = given[name] ?? "";
      return [name, isValid(value) ? value : ""];
    }),
  ) as Choices;
  return { ...all, search: all.search.slice(0, MAX_SEARCH_LENGTH) };
}

/** Without the parameters that are empty. */
export function parametersOf(values: Record<string, string | number | undefined>): URLSearchParams {
  const texts = Object.entries(values).map(([name, value]) => [name, String(value ?? "")]);
  return new URLSearchParams(texts.filter(([, value]) => value));
}

function addressWith(changes: Partial<Choices>): string {
  return `#${parametersOf(checked({ ...choices(), ...changes }))}`;
}

/** Takes a step that Back undoes, or with `replace` amends the last. No change is no step. */
export function choose(changes: Partial<Choices>, { replace = false } = {}): void {
  const address = addressWith(changes);
  if (address === addressWith({})) return;
  remember();
  history[replace ? "replaceState" : "pushState"](null, "", address);
  dispatchEvent(new Event("popstate"));
}

/** The choices that list a name's stories. */
export function choiceOf(id: string): Partial<Choices> {
  return { entity: id, pane: "" };
}

/** The attributes of a link to a name's stories, which keeps the other choices. */
export function linkTo(id: string): Record<string, string> {
  return { href: addressWith(choiceOf(id)), "data-entity": id };
}

/** Links outlast the choices that they were made under. */
export function updateLinks(): void {
  for (const link of document.querySelectorAll("[data-entity]")) {
    link.setAttribute("href", linkTo(link.getAttribute("data-entity")!).href);
  }
}

export function chip(entry: EntryView, ...more: Child[]): HTMLElement {
  const { id, name, type, description, watched } = entry;
  const attributes = {
    ...linkTo(id),
    class: watched ? "chip watched" : "chip",
    title: description,
  };
  return coloured(html("a", attributes, html("bdi", {}, name), ...more), type);
}
