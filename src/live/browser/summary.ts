/// <reference lib="dom" />
// The words around the lists: the source's state, what is listed, and why nothing is.
import { counted, describe, nameOfCode, referencesOf } from "../../render/wording.ts";
import { byId, html, setText, showList } from "../../server/browser/dom.ts";
import type { View } from "../view.ts";
import type { Choices } from "./choices.ts";
import { timeText } from "./format.ts";
import { MAX_LENGTH } from "./limits.ts";
import { reading } from "./reading.ts";

const STATES = { live: "Live", waiting: "Waiting for Kafka", ended: "Read to the end" };
const KINDS = { people: "person", organisations: "organisation", places: "place" };

export function showState(state: string, text: string): void {
  byId("state").dataset.state = state;
  setText(byId("state"), text);
}

export function showSummary(view: View, choices: Choices): void {
  const { source, held, heldSince, newer, outside, articles, more } = view;
  showState(source.state, STATES[source.state]);
  setText(byId("source"), source.name);
  document.title = `${newer > 0 ? `(${newer}) ` : ""}${source.name} · docl watch`;

  showChosen(view, choices);
  setText(byId("count"), countText(view, choices));
  byId("outside").hidden = outside === 0;
  setText(byId("outside"), `${outside.toLocaleString("en")} more outside this span`);
  byId("watchlist").hidden = view.starred.length === 0 && !choices.watched;

  byId("newer").hidden = newer === 0;
  setText(byId("newer"), `${counted(newer, "new story", "new stories")} ↑`);
  byId("more").hidden = !more || reading.limit === MAX_LENGTH;
  byId("no-more").hidden = !more || reading.limit < MAX_LENGTH;
  byId("empty").hidden = articles.length > 0 || newer > 0;
  setText(byId("empty-title"), held === 0 ? "No articles yet" : "No articles match");
  setText(byId("empty-text"), held === 0 ? whyNone(view) : `${counted(held, "article")} in all.`);
  byId("show-all").hidden = held === 0;

  const notes = [
    heldSince !== undefined &&
    `To stay within its limits, docl holds the latest ${counted(held, "article")}, ` +
      `from ${timeText(heldSince)}.`,
    source.skipped > 0 &&
    `Skipped ${counted(source.skipped, "record")}. The latest, at ${source.problem}.`,
  ];
  setText(byId("notes"), notes.filter(Boolean).join("\n"));
}

/** Who the chosen name is. */
function showChosen({ chosen }: View, { entity }: Choices): void {
  if (chosen) reading.name = chosen.name;
  setText(byId("heading"), entity ? reading.name ?? "Name not found" : "Latest");
  byId("clear").hidden = !entity;
  byId("identity").hidden = !entity;
  const { link, category, type, watched } = chosen ?? {};
  const what = link ? describe(link) : category ? KINDS[category] : type;
  const about = what ?? "It is in none of the articles that docl holds.";
  setText(byId("about"), watched ? `${about} · watched` : about);
  setText(byId("id"), entity);
  showList(
    byId("references"),
    link ? referencesOf(link) : [],
    ({ site }) => site,
    ({ site, url }) => html("a", { href: url, target: "_blank", rel: "noreferrer" }, site),
  );
}

function countText({ matching, copies, span, end }: View, choices: Choices): string {
  const { search, watched, language, entity } = choices;
  const length = document.querySelector<HTMLElement>(`[name=span][value="${span}"]`)
    ?.dataset.name ?? counted(Number(span), "minute");
  const facts = [
    counted(matching, "story", "stories"),
    copies > matching && `from ${counted(copies, "article")}`,
    language && `in ${nameOfCode("language", language)}`,
    search && `with “${search.replace(/^"([^"]*)"$/, "$1")}”`,
    watched && "with watched names",
    span !== "all" && (end ? `in the ${length} to ${timeText(end)}` : `in the last ${length}`),
  ];
  return facts.filter(Boolean).join(" ") + (entity && matching > 1 ? ", most salient first" : "");
}

function whyNone({ source: { name, state } }: View): string {
  return state === "ended"
    ? `There were none in ${name}.`
    : `They will appear here as they come from ${name}.`;
}
