/// <reference lib="dom" />
// The reader's place is kept with each step of the history, so that Back and Reload return to it.
import { byId } from "../../server/browser/dom.ts";
import type { Lengths } from "../view.ts";
import { LENGTHS, LIMIT } from "./limits.ts";

interface Reading {
  /** How many stories are listed, and how many names. */
  limit: number;
  lengths: Lengths;
  /** While the reader is in the list, it keeps to the articles up to this one of this run. */
  held?: { run: string; upTo: number };
  /** The `docId`s of the articles that are shown whole. */
  opened: string[];
  /** The chosen name, which the server forgets with its last article. */
  name?: string;
}

/** Where the page is scrolled to. `docId` is the first article in sight, and `top` its position. */
interface Scroll {
  y: number;
  docId?: string;
  top?: number;
  focused?: string;
}

export let reading: Reading = { limit: LIMIT, lengths: { ...LENGTHS }, opened: [] };
/** To return to, once the list is there. */
let pending: Scroll | undefined;

history.scrollRestoration = "manual";
addEventListener("scrollend", remember);

const articles = () => [...byId("articles").querySelectorAll("article")];

export function currentArticle(): HTMLElement | null | undefined {
  return document.activeElement?.closest("article");
}

/** Whether new articles would get in the reader's way. */
export function isReading(): boolean {
  if (pending) return reading.held !== undefined;
  return scrollY > 40 || byId("articles").matches(":has(:focus-visible, [aria-expanded=true])");
}

export function remember(): void {
  if (pending) return;
  const first = articles().find((article) => article.getBoundingClientRect().bottom > 0);
  const scroll: Scroll = {
    y: scrollY,
    docId: scrollY > 0 ? first?.dataset.id : undefined,
    top: first?.getBoundingClientRect().top,
    focused: currentArticle()?.dataset.id,
  };
  const state = { reading, scroll };
  if (JSON.stringify(state) !== JSON.stringify(history.state)) history.replaceState(state, "");
}

/** Takes up the place of the step that the history is at, if it has one. */
export function recall(): boolean {
  pending = history.state?.scroll;
  if (pending) reading = structuredClone(history.state.reading);
  return pending !== undefined;
}

/** Goes to the top of a new list. */
export function startOver(): void {
  reading = { limit: LIMIT, lengths: reading.lengths, opened: [] };
  if (document.activeElement?.closest("#feed")) byId("heading").focus();
  scrollTo(0, 0);
}

/** Returns to the recalled place. Articles may have come or gone above it since. */
export function scrollBack(): void {
  if (!pending) return;
  const { y, docId, top, focused } = pending;
  const find = (id?: string) => articles().find(({ dataset }) => dataset.id === id);
  const anchor = find(docId);
  scrollTo(0, anchor ? scrollY + anchor.getBoundingClientRect().top - top! : y);
  find(focused)?.focus({ preventScroll: true });
  pending = undefined;
}
