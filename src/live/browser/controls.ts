/// <reference lib="dom" />
// The page's inputs: what each shows, and what using it chooses.
import { nameOfCode } from "../../render/wording.ts";
import { byId, html, showList } from "../../server/browser/dom.ts";
import type { Lengths, View } from "../view.ts";
import { choiceOf, type Choices, choices, choose } from "./choices.ts";
import { onKey } from "./keys.ts";
import { CATEGORIES, MAX_LENGTH } from "./limits.ts";
import { reading } from "./reading.ts";
import { REGIONS } from "./regions.ts";

const TYPING_MS = 200;

const search = byId<HTMLInputElement>("search");
let typing: ReturnType<typeof setTimeout> | undefined;
/** The address that typing last led to. More typing amends that step. */
let typed: string | undefined;

/** Without a view, the choices have just changed. */
export function showChoices(view?: View): void {
  const chosen = choices();
  if (!view && search.value.trim() !== chosen.search) {
    clearTimeout(typing);
    search.value = chosen.search;
  }
  byId<HTMLInputElement>("only-watched").checked = chosen.watched !== "";
  for (const radio of document.querySelectorAll<HTMLInputElement>("[type=radio]")) {
    const value = radio.name === "pane" ? chosen.pane : chosen.span || view?.span;
    if (value !== undefined) radio.checked = radio.value === String(value);
  }
  showOptions("region", "World", Object.keys(REGIONS).slice(1));
  if (!view) return;
  showOptions("language", "All languages", view.languages, (code) => nameOfCode("language", code));
  for (const category of CATEGORIES) showOptions(category, "All", view.kinds[category]);
}

/** A menu is hidden while it has nothing to choose between. */
function showOptions(
  name: keyof Choices,
  all: string,
  values: string[],
  textOf = (value: string) => value,
): void {
  const menu = document.querySelector<HTMLSelectElement>(`select[name=${name}]`)!;
  const chosen = choices()[name];
  const options = [...new Set([chosen, ...values])].filter(Boolean)
    .sort((a, b) => textOf(a).localeCompare(textOf(b)));
  showList(
    menu,
    ["", ...options],
    String,
    (value) => html("option", { value }, value ? textOf(value) : all),
  );
  if (menu.value !== chosen) menu.value = chosen;
  menu.hidden = options.length < 2 && !chosen && document.activeElement !== menu;
}

/** `refresh` asks for the view again. */
export function listen(refresh: () => void): void {
  search.oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(chooseSearch, TYPING_MS);
  };
  search.onblur = () => {
    if (search.value.trim() !== choices().search) chooseSearch();
    typed = undefined;
  };
  addEventListener("change", ({ target }) => {
    const { name, value, type, checked } = target as HTMLInputElement;
    if (name) choose({ [name]: type === "checkbox" ? String(checked) : value });
  });

  byId("clear").onclick = () => choose({ entity: "" });
  byId("outside").onclick = () => choose({ span: "all" });
  byId("show-all").onclick = () =>
    choose({ span: "all", search: "", entity: "", watched: "", language: "" });
  byId("skip").onclick = () => {
    if (!byId("trends").checkVisibility()) choose({ pane: "trends" });
    byId("trends").focus();
  };
  for (const button of document.querySelectorAll<HTMLElement>("[data-more]")) {
    button.onclick = () => {
      const list = button.dataset.more as keyof Lengths | "articles";
      if (list === "articles") reading.limit = Math.min(MAX_LENGTH, 2 * reading.limit);
      else reading.lengths[list] = Math.min(MAX_LENGTH, 3 * reading.lengths[list]);
      refresh();
    };
  }
  addEventListener("click", (event) => {
    const id = (event.target as Element).closest("[data-entity]")?.getAttribute("data-entity");
    if (!id || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    choose(choiceOf(id));
  });
  addEventListener("keydown", onKey);
}

function chooseSearch(): void {
  clearTimeout(typing);
  const text = search.value.trim();
  choose({ search: text }, { replace: text !== "" && typed === location.hash });
  typed = text ? location.hash : undefined;
}
