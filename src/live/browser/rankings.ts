/// <reference lib="dom" />
import { counted } from "../../render/wording.ts";
import { byId, html, setText, showList, svg } from "../../server/browser/dom.ts";
import { coloured } from "../../server/browser/marks.ts";
import type { Lengths, Trend, View } from "../view.ts";
import { chip, choices, linkTo } from "./choices.ts";
import { CATEGORIES, MAX_LENGTH } from "./limits.ts";
import { reading } from "./reading.ts";

const BRIEF = new Intl.NumberFormat("en", { notation: "compact" });
const WHY_NO_RISE = {
  undated: "These articles have no dates, so nothing can be said to rise.",
  brief: "These articles are too close in time to tell what is rising.",
};

const idOf = ({ id }: Trend) => id;

export function showRankings(view: View): void {
  const { top, rising, timeless, starred, regional, goesOn, chosen } = view;
  for (const category of CATEGORIES) {
    const rows = (trends: Trend[]) =>
      trends.map((trend) => ({ ...trend, isChosen: trend.id === chosen?.id }));
    const most = top[category][0]?.stories;
    const shares = rows(top[category]).map((row) => ({ ...row, share: row.stories / most }));
    showList(byId(`top-${category}`), shares, idOf, (row) => {
      const item = listItem(row, summary(row), html("b", {}, BRIEF.format(row.stories)));
      item.style.setProperty("--share", `${100 * row.share}%`);
      return item;
    });
    const risers = rows(rising[category]).map((row) => ({ ...row, ...halves(row) }))
      .sort((a, b) => (b.later - b.earlier) - (a.later - a.earlier));
    showList(byId(`rising-${category}`), risers, idOf, (row) => {
      const { earlier, later } = row;
      const rise = `From ${earlier} to ${counted(later, "story", "stories")}`;
      const figures = html("b", {}, `+${BRIEF.format(later - earlier)}`);
      return listItem(row, rise, figures, sparkline(row.periods));
    });
  }
  byId("rising").hidden = timeless !== undefined;
  setText(byId("no-rise"), timeless ? WHY_NO_RISE[timeless] : "");

  showChips("watched-names", starred);
  // The world's list is that of the most mentioned places.
  byId("regional").hidden = !choices().region;
  showChips("regional-names", choices().region ? regional : []);
  for (const list of Object.keys(goesOn) as (keyof Lengths)[]) {
    document.querySelector<HTMLElement>(`[data-more=${list}]`)!.hidden = !goesOn[list] ||
      reading.lengths[list] === MAX_LENGTH;
  }
}

function showChips(id: string, trends: Trend[]): void {
  const item = (trend: Trend) =>
    html("li", {}, chip(trend, html("b", {}, BRIEF.format(trend.stories))));
  showList(byId(id), trends, idOf, item);
}

function halves({ periods }: Trend): { earlier: number; later: number } {
  const sum = (counts: number[]) => counts.reduce((a, b) => a + b);
  const middle = periods.length / 2;
  return { earlier: sum(periods.slice(0, middle)), later: sum(periods.slice(middle)) };
}

function summary({ stories, mentions }: Trend): string {
  return `${counted(stories, "story", "stories")}, ${counted(mentions, "mention")}`;
}

function listItem(
  { id, name, type, description, watched, isChosen }: Trend & { isChosen: boolean },
  detail: string,
  ...figures: Element[]
): HTMLElement {
  const label = `${name}${description ? ` (${description})` : ""}: ${detail}`;
  const link = html(
    "a",
    { ...linkTo(id), title: label, "aria-label": label, "aria-current": isChosen && "true" },
    html("span", { class: watched ? "name starred" : "name" }, html("bdi", {}, name)),
    ...figures,
  );
  return coloured(html("li", {}, link), type);
}

function sparkline(periods: number[]): SVGElement {
  const most = Math.max(...periods);
  const bars = periods.map((count, i) => `M${2 * i + 1} 12v-${0.75 + 11.25 * count / most}`);
  const viewBox = `0 0 ${2 * periods.length} 12`;
  return svg("svg", { viewBox, "aria-hidden": "true" }, svg("path", { d: bars.join("") }));
}
