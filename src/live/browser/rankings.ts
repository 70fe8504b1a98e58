/// <reference lib="dom" />
import type { Category, Trend, View } from "../view.ts";
import { chip, linkTo } from "./choices.ts";
import { byId, html, showList, svg } from "../../server/browser/dom.ts";
import { counted } from "./format.ts";
import { coloured } from "../../server/browser/marks.ts";

const CATEGORIES: Category[] = ["people", "organisations", "places"];
const BRIEF = new Intl.NumberFormat("en", { notation: "compact" });

export function showRankings({ top, rising, watched, chosen }: View): void {
  const idOf = ({ id }: Trend) => id;
  for (const category of CATEGORIES) {
    const rows = (trends: Trend[]) =>
      trends.map((trend) => ({ ...trend, isChosen: trend.id === chosen?.id }));
    const most = top[category][0]?.articles;
    const shares = rows(top[category]).map((row) => ({ ...row, share: row.articles / most }));
    showList(byId(`top-${category}`), shares, idOf, (row) => {
      const item = listItem(row, summary(row), html("b", {}, BRIEF.format(row.articles)));
      item.style.setProperty("--share", `${100 * row.share}%`);
      return item;
    });
    const risers = rows(rising[category]).map((row) => ({ ...row, ...halves(row) }))
      .sort((a, b) => (b.later - b.earlier) - (a.later - a.earlier));
    showList(byId(`rising-${category}`), risers, idOf, (row) => {
      const { earlier, later } = row;
      const rise = `From ${earlier} to ${counted(later, "article")}`;
      const figures = html("b", {}, `+${BRIEF.format(later - earlier)}`);
      return listItem(row, rise, figures, sparkline(row.periods));
    });
  }
  showList(
    byId("watched-names"),
    watched,
    idOf,
    (trend) => html("li", {}, chip(trend, html("b", {}, BRIEF.format(trend.articles)))),
  );
}

function halves({ articles, periods }: Trend): { earlier: number; later: number } {
  const later = periods.slice(periods.length / 2).reduce((a, b) => a + b);
  return { earlier: articles - later, later };
}

function summary({ articles, mentions }: Trend): string {
  return `${counted(articles, "article")}, ${counted(mentions, "mention")}`;
}

function listItem(
  { id, name, type, watched, isChosen }: Trend & { isChosen: boolean },
  detail: string,
  ...figures: Element[]
): HTMLElement {
  const label = `${name}: ${detail}`;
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
