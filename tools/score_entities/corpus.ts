import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { Entity, Passage } from "../../src/document/document.ts";
import { readLines } from "../../src/files/lines.ts";
import type { Tagger } from "../../src/tagger/tagger.ts";

/** A labelled stretch of text. Its offsets are in UTF-16 units once it is read. */
export interface Gold {
  start: number;
  end: number;
  geonames?: number;
  /** GeoNames' feature code; or `person`, `organisation`, `other`, or `none` for what Wikidata lacks. */
  kind?: string;
  lat?: number;
  lon?: number;
  wikidata?: string;
  wikipedia?: string;
  name?: string;
}

export interface Article {
  passages: Passage[];
  entities: Entity[];
  gold: Gold[];
  salience: { spots: string[]; score: number }[];
}

/** Reads a labelled set and finds its entities, or takes them from the folder `cache`. */
export async function readArticles(
  path: string,
  tagger: Tagger,
  cache?: string,
): Promise<Article[]> {
  // A model's id changes with its weights, so a new model never reads an old one's entities.
  const cached = cache && join(cache, `${tagger.model}-${basename(path)}.json`);
  if (cached && existsSync(cached)) return JSON.parse(await Deno.readTextFile(cached));

  const articles: Article[] = [];
  for await (const line of readLines(path)) {
    const { text, title, body, places, links, salience = [] } = JSON.parse(line.text);
    const passages = text === undefined
      ? [{ seq: 0, text: title, field: "title" }, { seq: 1, text: body, field: "body" }]
      : [{ seq: 0, text }];
    const points: string[] = Array.from(text ?? "");
    const at = (offset: number) =>
      points.length === text.length ? offset : points.slice(0, offset).join("").length;
    const gold = (places ?? links ?? [])
      .map((label: Gold) => ({ ...label, start: at(label.start), end: at(label.end) }));
    articles.push({ passages, entities: await tagger.tagDocument({ passages }), gold, salience });
  }
  if (cached) {
    await Deno.mkdir(cache, { recursive: true });
    await Deno.writeTextFile(cached, JSON.stringify(articles));
  }
  return articles;
}
