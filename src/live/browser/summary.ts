/// <reference lib="dom" />
// The words around the lists: the source's state, what is listed, and why nothing is.
import type { View } from "../view.ts";
import type { Choices } from "./choices.ts";
import { byId, setText } from "../../server/browser/dom.ts";
import { counted, nameOfCode, timeText } from "./format.ts";

const STATES = { live: "Live", waiting: "Waiting for Kafka", ended: "Read to the end" };
const KINDS = { people: "person", organisations: "organisation", places: "place" };

export function showState(state: string, text: string): void {
  byId("state").dataset.state = state;
  setText(byId("state"), text);
}

export function showSummary(view: View, choices: Choices): void {
  const { source, held, heldSince, matching, newer, articles, chosen } = view;
  showState(source.state, STATES[source.state]);
  setText(byId("source"), source.name);
  document.title = `${newer > 0 ? `(${newer}) ` : ""}${source.name} · docl watch`;

  const heading = choices.entity ? chosen?.name ?? choices.entity : "Latest";
  setText(byId("heading"), heading);
  setText(byId("about"), chosen ? about(chosen) : "");
  const facts = [
    counted(matching, "article"),
    choices.search && `with “${choices.search}”`,
    choices.watched && "with watched names",
    spanText(view, choices),
  ];
  const order = choices.entity && matching > 1 ? ", most salient first" : "";
  setText(byId("count"), facts.filter(Boolean).join(" ") + order);
  byId("clear").hidden = !choices.entity;
  byId("watchlist").hidden = view.watched.length === 0 && !choices.watched;

  byId("newer").hidden = newer === 0;
  setText(byId("newer"), `${counted(newer, "new article")} ↑`);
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

function spanText({ end }: View, { span }: Choices): string {
  const name = document.querySelector<HTMLElement>("[name=span]:checked")?.dataset.name ??
    `${span} minutes`;
  if (span === "all") return "";
  return end === undefined ? `in the last ${name}` : `in the ${name} to ${timeText(end)}`;
}

function about({ id, type, category, link, watched }: NonNullable<View["chosen"]>): string {
  const country = link?.country && link.kind !== "country" && nameOfCode("region", link.country);
  return [
    link?.kind ?? (category ? KINDS[category] : type),
    country,
    link?.ticker,
    watched && "watched",
    link && id,
  ]
    .filter(Boolean).join(" · ");
}

function whyNone({ source: { name, state } }: View): string {
  return state === "ended"
    ? `There were none in ${name}.`
    : `They will appear here as they come from ${name}.`;
}
