import type { Doc, Group } from "../../src/entities/doc.ts";
import type { Article } from "./corpus.ts";

/** An entity with the borders of a gold link. */
export interface Linked {
  article: number;
  gold: string;
  text: string;
  group: Group;
}

export function linkedMentions(articles: Article[], analyses: Doc[]): Linked[] {
  return articles.flatMap(({ gold }, article) => {
    const { entities, groups } = analyses[article];
    const byBorders = new Map(gold.map((link) => [`${link.start} ${link.end}`, link]));
    return groups.flatMap((group) =>
      group.mentions.flatMap((index) => {
        const { start, end, text } = entities[index], link = byBorders.get(`${start} ${end}`);
        const gold = link?.wikidata ?? link?.wikipedia;
        return gold ? [{ article, gold, text, group }] : [];
      })
    );
  });
}

/** Of the pairs of mentions in different articles, those that `keyOf` takes for the same thing. */
export function samePairs(mentions: Linked[], keyOf: (mention: Linked) => string) {
  const within = (key: (mention: Linked) => string) =>
    Map.groupBy(mentions, key).values()
      .reduce((sum, { length }) => sum + length * (length - 1) / 2, 0);
  const across = (key: (mention: Linked) => string) =>
    within(key) - within((mention) => `${key(mention)}\n${mention.article}`);
  const right = across((mention) => `${keyOf(mention)}\n${mention.gold}`);
  return { precision: right / across(keyOf), recall: right / across(({ gold }) => gold) };
}
