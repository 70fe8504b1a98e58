/// <reference lib="dom" />
import { nameOfCode, whyUntagged } from "../../render/wording.ts";
import { appendAll, byId, type Child, html, showList } from "../../server/browser/dom.ts";
import { coloured } from "../../server/browser/marks.ts";
import { request } from "../../server/browser/request.ts";
import type { ArticleView, BylineView, Run, View } from "../view.ts";
import { chip, linkTo } from "./choices.ts";
import { timeText } from "./format.ts";
import { showFound } from "./found.ts";
import { reading, remember } from "./reading.ts";

/** The whole text of the articles that the reader has opened, by `docId`. */
const wholes = new Map<string, ArticleView>();
let last: View | undefined;

/**
 * Lists the view's stories, and resolves once the opened ones are whole. With `isStill`, they keep
 * their order, whatever a correction does to their time or salience. With `flash`, those that were
 * not there before light up briefly.
 */
export async function showFeed(view: View, { isStill = false, flash = false }): Promise<void> {
  if (last?.run !== view.run) wholes.clear();
  const places = new Map(isStill ? last?.articles.map(({ docId }, at) => [docId, at]) : []);
  const placeOf = ({ docId }: ArticleView) => places.get(docId) ?? places.size;
  last = { ...view, articles: view.articles.toSorted((a, b) => placeOf(a) - placeOf(b)) };
  const opened = view.articles.filter(({ docId }) => reading.opened.includes(docId));
  reading.opened = reading.opened.filter((id) => opened.some(({ docId }) => docId === id));
  for (const docId of wholes.keys()) if (!reading.opened.includes(docId)) wholes.delete(docId);
  draw(flash);
  await Promise.all(opened.filter(isStale).map(({ docId }) => fetchWhole(docId)));
}

function isStale({ docId, revision, copies }: ArticleView): boolean {
  const whole = wholes.get(docId);
  return !whole || whole.revision < revision || whole.copies !== copies;
}

function draw(flash = false): void {
  const { articles, languages, patterns } = last!;
  const cards = articles.map((article) => {
    const whole = reading.opened.includes(article.docId) && wholes.get(article.docId);
    const { salience, time, language } = article;
    return {
      article: whole ? { ...whole, salience } : article,
      isOpen: !!whole,
      hasLanguage: language !== "en" || languages.length > 1,
      // So that a card is drawn again when today ends.
      when: timeText(time),
    };
  });
  showList(
    byId("articles"),
    cards,
    ({ article }) => article.docId,
    (card, isNew) => html("li", { class: flash && isNew && "fresh" }, articleCard(card)),
  );
  showFound(patterns);
}

async function fetchWhole(docId: string): Promise<void> {
  // If it has gone, or the server has, the next view says so.
  const whole = await request<ArticleView>(`article?${new URLSearchParams({ docId })}`)
    .catch(() => undefined);
  if (whole) wholes.set(docId, whole);
  draw();
}

async function toggle(docId: string, isOpen: boolean): Promise<void> {
  reading.opened = reading.opened.filter((other) => other !== docId);
  if (isOpen) {
    draw();
    document.activeElement?.closest("article")?.scrollIntoView({ block: "nearest" });
  } else {
    reading.opened.push(docId);
    await fetchWhole(docId);
  }
  remember();
}

function articleCard(
  { article, isOpen, hasLanguage }: { article: ArticleView; isOpen: boolean; hasLanguage: boolean },
): HTMLElement {
  const { docId, headline, paragraphs, more, excerpt, entries, language, copies, others } = article;
  const action = isOpen ? "Less" : more ? "Read on" : copies && "Show the copies";
  const button = html("button", { "aria-expanded": String(isOpen) }, action);
  button.onclick = () => toggle(docId, isOpen);
  const isCut = more && !/[.!?]["”’]?\s*$/.test(paragraphs.at(-1)?.at(-1)?.text ?? "");
  const text = html("div", { class: isCut ? "text cut" : "text", lang: language });
  return html(
    "article",
    {
      tabindex: -1,
      "data-id": docId,
      class: entries.some(({ watched }) => watched) && "has-watched",
    },
    html("header", {}, ...byline(article), ...badges(article, hasLanguage)),
    headline && appendAll(html("h3", { dir: "auto", lang: language }), headline.map(run)),
    appendAll(text, paragraphs.map((runs) => appendAll(html("p", { dir: "auto" }), runs.map(run)))),
    excerpt && html("p", { class: "excerpt", dir: "auto", lang: language }, excerpt),
    copies && html("div", { class: "copies" }, copies, others && copyList(others)),
    html("footer", {}, ...entries.map((entry) => chip(entry)), action && button),
  );
}

function byline({ docId, time, undated, source = docId, url }: BylineView): HTMLElement[] {
  return [
    undated
      ? html("span", { class: "undated", title: `Read at ${timeText(time)}` }, "No date")
      : html("time", { datetime: time }, timeText(time)),
    url
      ? html("a", { class: "source", href: url, target: "_blank", rel: "noreferrer" }, source)
      : html("span", { class: "source", title: docId }, source),
  ];
}

function badges(article: ArticleView, hasLanguage: boolean): Child[] {
  const { corrected, incomplete, language, untagged, salience } = article;
  const badge = (text: string, kind = "") => html("span", { class: `badge ${kind}` }, text);
  return [
    corrected && badge("Corrected", "corrected"),
    incomplete && badge("Some text is missing"),
    untagged
      ? badge(whyUntagged(language))
      : hasLanguage && language && badge(nameOfCode("language", language)),
    salience !== undefined && salienceMeter(salience),
  ];
}

function copyList(others: NonNullable<ArticleView["others"]>): HTMLElement {
  const items = others.map((copy) =>
    html("li", {}, ...byline(copy), html("bdi", {}, copy.opening))
  );
  return appendAll(html("ol"), items);
}

function salienceMeter(salience: number): HTMLElement {
  const bar = html("span", { class: "meter" });
  bar.style.setProperty("--share", `${100 * salience}%`);
  return html("span", { class: "salience" }, "Salience", bar, salience.toFixed(2));
}

/** Marks are not stops for Tab: the names under an article lead to the same lists. */
function run({ text, type, id, watched }: Run): Child {
  if (type === undefined) return text;
  const mark = coloured(html("mark", { class: watched && "watched", title: type }, text), type);
  return id === undefined ? mark : html("a", { ...linkTo(id), tabindex: -1 }, mark);
}
