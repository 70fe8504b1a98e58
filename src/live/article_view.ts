import { escapeRunningText } from "../render/terminal.ts";
import { copiesText } from "../render/wording.ts";
import type { Article } from "./article.ts";
import { salienceIn, unpack } from "./namings.ts";
import { marksOf, type Piece } from "./piece.ts";
import type { ArticleStore } from "./store.ts";
import { type Entries, entryView } from "./entries.ts";
import type { ArticleView, BylineView, Run } from "./view.ts";

/** Code units of an article that the list shows, headline and all. */
export const OPENING = 320;
/** With less room than this, a further paragraph is not begun. */
const MIN_OPENING = 50;
/** A longer first paragraph is not taken for a headline, unless the event says that it is one. */
const MAX_HEADLINE_LENGTH = 160;
const LISTED_ENTRIES = 5;
/** Code units on each side of a match. */
const CONTEXT = 70;

interface ViewOptions {
  /** About how many code units to show. Without it, the whole text and the other copies. */
  length?: number;
  /** The chosen entry's slot. */
  chosen?: number;
  /** The search's. */
  patterns?: RegExp[];
}

/** An article as the page shows it. */
export function articleView(
  article: Article,
  store: ArticleStore,
  { length = Infinity, chosen, patterns = [] }: ViewOptions = {},
): ArticleView {
  const { revision, language, namings, pieces: [first] } = article;
  const { entries } = store;
  const copies = store.copiesOf(article);
  const { paragraphs, more } = paragraphsOf(runsOf(article, entries), length);
  const headed = first.headed || startsWithHeadline(paragraphs, first);
  const opening = paragraphs.map(textOf).join("\n");
  const unseen = patterns.find((pattern) => !pattern.test(opening));
  return {
    ...bylineView(article),
    revision,
    headline: headed ? paragraphs.shift() : undefined,
    paragraphs,
    more,
    excerpt: unseen && excerptOf(article, unseen),
    entries: unpack(namings)
      .sort((a, b) => Number(b.watched) - Number(a.watched) || b.salience - a.salience)
      .slice(0, LISTED_ENTRIES)
      .map(({ slot, watched }) => ({
        ...entryView(entries.slots[slot]!),
        watched: watched || undefined,
      })),
    salience: salienceIn(namings, chosen),
    language,
    untagged: article.untagged || undefined,
    corrected: article.corrected || undefined,
    incomplete: article.cut || first.part > 0 || undefined,
    copies: copies.length > 1 ? copiesText(copies.map(({ source }) => source)) : undefined,
    others: length < Infinity
      ? undefined
      : copies.filter((copy) => copy !== article).map((copy) => ({
        ...bylineView(copy),
        opening: textOf(
          paragraphsOf(runsOf(copy, entries), MAX_HEADLINE_LENGTH).paragraphs[0] ?? [],
        ),
      })),
  };
}

export function timeText({ asWritten, time }: Article): string {
  return asWritten ?? new Date(time).toISOString();
}

function bylineView(article: Article): BylineView {
  const { docId, undated, source, url } = article;
  return { docId, time: timeText(article), undated: undated || undefined, source, url };
}

function excerptOf({ pieces }: Article, pattern: RegExp): string | undefined {
  for (const { text } of pieces) {
    const match = pattern.exec(text);
    if (!match) continue;
    const end = match.index + match[0].length;
    // Each side keeps to its paragraph, and loses the word that the cut falls in.
    const before = text.slice(Math.max(0, match.index - CONTEXT), match.index)
      .replace(/^[^]*\n|^\S*\s/, "");
    const after = text.slice(end, end + CONTEXT).split("\n")[0];
    const words = after.length < CONTEXT ? after : after.replace(/\s\S*$/, "");
    return escapeRunningText((before + match[0] + words).toWellFormed());
  }
}

function textOf(runs: Run[]): string {
  return runs.map(({ text }) => text).join("");
}

function startsWithHeadline(paragraphs: Run[][], { part }: Piece): boolean {
  const text = textOf(paragraphs[0] ?? []).trim();
  return part === 0 && paragraphs.length > 1 && text.length <= MAX_HEADLINE_LENGTH &&
    !/[.:,]["”']?$/.test(text);
}

function paragraphsOf(all: Iterable<Run>, length: number): { paragraphs: Run[][]; more: boolean } {
  const paragraphs: Run[][] = [[]];
  const ended = (more: boolean) => ({ paragraphs: paragraphs.filter((runs) => runs.length), more });
  for (const run of all) {
    const safe = escapeRunningText(run.text);
    const stretches = run.type ? [safe] : safe.split(/\n\s*\n/);
    for (const [i, stretch] of stretches.entries()) {
      if (i > 0) paragraphs.push([]);
      const runs = paragraphs.at(-1)!;
      const text = runs.length === 0 ? stretch.trimStart() : stretch;
      if (text === "") continue;
      if (runs.length === 0 && length < MIN_OPENING) return ended(true);
      if (text.length > length && text.trim() !== "") {
        const words = text.slice(0, Math.max(0, length)).replace(/\s\S{0,40}$/, "").toWellFormed();
        if (!run.type && words) runs.push({ text: words });
        return ended(true);
      }
      runs.push({ ...run, text });
      length -= text.length;
    }
  }
  return ended(false);
}

function* runsOf({ pieces, namings }: Article, entries: Entries): Generator<Run> {
  const watched = new Set(unpack(namings).filter(({ watched }) => watched).map(({ slot }) => slot));
  for (const piece of pieces) {
    let at = 0;
    for (const { start, end, type, slot } of marksOf(piece)) {
      yield { text: piece.text.slice(at, start) };
      const named = { id: entries.slots[slot]?.id, watched: watched.has(slot) || undefined };
      yield { text: piece.text.slice(start, end), type, ...named };
      at = end;
    }
    yield { text: piece.text.slice(at) };
  }
}
