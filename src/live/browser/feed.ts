/// <reference lib="dom" />
import type { ArticleView, Run, View } from "../view.ts";
import { chip, linkTo } from "./choices.ts";
import { appendAll, byId, type Child, html, showList } from "../../server/browser/dom.ts";
import { nameOfCode, timeText } from "./format.ts";
import { showFound } from "./found.ts";
import { coloured } from "../../server/browser/marks.ts";
import { request } from "../../server/browser/request.ts";

/** The whole text of the articles that the reader has opened, by `docId`. */
const opened = new Map<string, ArticleView>();
let last: View | undefined;

/** Lists the view's articles. With `flash`, those that were not there before light up briefly. */
export function showFeed(view: View, flash: boolean): void {
  if (last?.run !== view.run) opened.clear();
  last = view;
  const listed = new Map(view.articles.map((article) => [article.docId, article]));
  for (const [docId, { revision }] of opened) {
    if (!listed.has(docId)) opened.delete(docId);
    else if (listed.get(docId)!.revision > revision) open(docId);
  }
  const cards = view.articles.map((article) => {
    const whole = opened.get(article.docId);
    const { salience } = article;
    return {
      article: whole ? { ...whole, salience } : article,
      isOpen: !!whole,
      when: timeText(article.time),
    };
  });
  showList(
    byId("articles"),
    cards,
    ({ article }) => article.docId,
    (card, isNew) => html("li", { class: flash && isNew && "fresh" }, articleCard(card)),
  );
  showFound(view.patterns);
}

async function open(docId: string): Promise<void> {
  // If it has gone, or the server has, the next view says so.
  const whole = await request<ArticleView>(`article?${new URLSearchParams({ docId })}`)
    .catch(() => undefined);
  if (whole) opened.set(docId, whole);
  else opened.delete(docId);
  showFeed(last!, false);
}

function articleCard(
  { article, isOpen, when }: { article: ArticleView; isOpen: boolean; when: string },
): HTMLElement {
  const { docId, headline, paragraphs, more, excerpt, entries, language } = article;
  const toggle = html("button", { "aria-expanded": String(isOpen) }, isOpen ? "Less" : "Read on");
  toggle.onclick = () => {
    if (!opened.delete(docId)) return open(docId);
    showFeed(last!, false);
    document.activeElement?.closest("article")?.scrollIntoView({ block: "nearest" });
  };
  const isCut = more && !/[.!?]["”’]?\s*$/.test(paragraphs.at(-1)?.at(-1)?.text ?? "");
  const text = html("div", { class: isCut ? "text cut" : "text", lang: language });
  return html(
    "article",
    { tabindex: -1, class: entries.some(({ watched }) => watched) && "has-watched" },
    byline(article, when),
    headline && appendAll(html("h3", { dir: "auto", lang: language }), headline.map(run)),
    appendAll(text, paragraphs.map((runs) => appendAll(html("p", { dir: "auto" }), runs.map(run)))),
    excerpt && html("p", { class: "excerpt", dir: "auto", lang: language }, excerpt),
    html("footer", {}, ...entries.map((entry) => chip(entry)), (more || isOpen) && toggle),
  );
}

function byline(article: ArticleView, when: string): HTMLElement {
  const { docId, time, source = docId, url, language, salience } = article;
  const badge = (text: string, kind = "") => html("span", { class: `badge ${kind}` }, text);
  return html(
    "header",
    {},
    html("time", { datetime: new Date(time).toISOString() }, when),
    url
      ? html("a", { class: "source", href: url, target: "_blank", rel: "noreferrer" }, source)
      : html("span", { class: "source", title: docId }, source),
    article.corrected && badge("Corrected", "corrected"),
    article.incomplete && badge("Some text is missing"),
    language !== undefined && language !== "en" && badge(nameOfCode("language", language)),
    article.untagged && badge("Not tagged"),
    salience !== undefined && salienceMeter(salience),
  );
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
