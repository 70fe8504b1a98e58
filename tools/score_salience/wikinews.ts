import type { Passage } from "../../src/document/document.ts";
import type { Doc } from "../../src/entities/doc.ts";
import { salienceFeatures } from "../../src/entities/salience.ts";
import { wordsOf } from "../../src/names/words.ts";
import type { Article } from "../score_entities/corpus.ts";
import type { Scored } from "./regression.ts";

/** The groups with a mention among some thing's spots, each with the highest score of such a thing. */
export function scoredGroups({ salience }: Article, doc: Doc): Scored[] {
  const features = salienceFeatures(doc), { groups, names } = doc;
  const things = salience.map(({ spots, score }) => ({
    spots: new Set(spots.map((spot) => wordsOf(spot).join(" "))),
    score,
  }));
  return groups.flatMap(({ mentions, salience }, i) => {
    const named = things.filter(({ spots }) => mentions.some((at) => spots.has(names[at].plain)));
    const score = Math.max(...named.map(({ score }) => score));
    return named.length > 0 ? [{ score, features: features[i], first: mentions[0], salience }] : [];
  });
}

/**
 * The short items that a feed makes of an article: its headline as a plain text, its first
 * paragraph, and both. Each thing keeps the score that it has in the whole.
 */
export function briefsOf(article: Article): Article[] {
  const [title, body] = article.passages, lead = { ...body, text: body.text.split("\n", 1)[0] };
  const cut = (...passages: Passage[]) => ({
    ...article,
    passages,
    entities: article.entities.filter(({ seq, end }) =>
      passages.some((passage) => passage.seq === seq && end <= passage.text.length)
    ),
  });
  return [cut({ seq: title.seq, text: title.text }), cut(lead), cut(title, lead)];
}
