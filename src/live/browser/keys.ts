/// <reference lib="dom" />
import { choices, choose } from "./choices.ts";
import { byId } from "../../server/browser/dom.ts";
import { currentArticle } from "./reading.ts";

const SHORTCUTS: Record<string, () => void> = {
  "/": () => byId<HTMLInputElement>("search").select(),
  j: () => moveBy(1),
  k: () => moveBy(-1),
  o: () => currentArticle()?.querySelector("button")?.click(),
  n: () => byId("newer").click(),
  Escape: () => choose(choices().entity ? { entity: "" } : { search: "" }),
};

export function onKey(event: KeyboardEvent): void {
  const { key, ctrlKey, metaKey, altKey } = event;
  const target = event.target as Element;
  if (ctrlKey || metaKey || altKey || target.closest("dialog, select")) return;
  if (target.id === "search") {
    if (key === "Enter") moveBy(1);
  } else if (Object.hasOwn(SHORTCUTS, key)) {
    event.preventDefault();
    SHORTCUTS[key]();
  }
}

/** From the article with the focus, or else to the first in sight. */
function moveBy(step: number): void {
  const articles = [...document.querySelectorAll("article")];
  const current = currentArticle();
  const next = current
    ? articles[articles.indexOf(current) + step]
    : articles.find((article) => article.getBoundingClientRect().top > 0);
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
}
