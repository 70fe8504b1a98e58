import type { Passage } from "../document/document.ts";
import type { Doc, Group } from "./doc.ts";

/** Of a logistic regression on {@linkcode salienceFeatures}: `deno task score:entities DIR --fit` prints them. */
export const SALIENCE_WEIGHTS = [
  0.170,
  0.185,
  0.064,
  0.911,
  0.696,
  -0.109,
  -0.056,
  -0.272,
  -0.088,
  -0.428,
  -0.143,
];

/** In log odds. No labels cover amounts and dates, which an article is seldom about. */
const NOT_A_NAME = -1.5;
const LONGEST_HEADLINE = 200;

/** Scores how much the document is about each group. */
export function salienceStage(doc: Doc): void {
  salienceFeatures(doc).forEach((features, i) => {
    const { role } = doc.groups[i].name;
    let sum = role === "amount" || role === "time" ? NOT_A_NAME : 0;
    for (let j = 0; j < features.length; j++) sum += features[j] * SALIENCE_WEIGHTS[j];
    doc.groups[i].salience = Math.round(1000 / (1 + Math.exp(-sum))) / 1000;
  });
}

/** A row for each group. Groups that share an id, such as `Kenya` and `Kenyan`, count together. */
export function salienceFeatures({ passages, entities, names, groups }: Doc): number[][] {
  const starts = new Map<number, number>();
  let length = 0;
  for (const { seq, text } of passages) {
    starts.set(seq, length);
    length += text.length + 1;
  }
  const headline = headlineOf(passages);
  const headlineWords = ` ${headline.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")} `;
  const at = (index: number) => starts.get(entities[index].seq)! + entities[index].start;

  const things = new Map<string, { count: number; first: number; inBody: number }>();
  let most = 1;
  const totals = groups.map(({ id, mentions }) => {
    let thing = things.get(id);
    if (!thing) {
      things.set(id, thing = { count: 0, first: at(mentions[0]), inBody: length });
    }
    const inBody = mentions.find((index) => at(index) >= headline.length);
    if (inBody !== undefined) thing.inBody = Math.min(thing.inBody, at(inBody));
    most = Math.max(most, thing.count += mentions.length);
    return thing;
  });

  // Models miss many names in headlines, so the words are compared too.
  const isEchoed = ({ mentions }: Group) =>
    headline !== "" &&
    mentions.some((index, i) => i < 4 && headlineWords.includes(` ${names[index].plain} `));
  return groups.map((group, order) => {
    const { count, first, inBody } = totals[order], { role, words } = group.name;
    const inHeadline = first < headline.length || isEchoed(group);
    const shared = inHeadline || headline === "" ? 0 : words
      .filter((word) => word.length > 3 && headlineWords.includes(` ${word.slice(0, 5)}`)).length;
    return [
      1,
      Math.log(count),
      count / most,
      inHeadline ? 1 : shared / words.length,
      Math.exp(-(inBody - headline.length) / 250),
      Math.log1p(order),
      role === "person" ? 1 : 0,
      role === "place" ? 1 : 0,
      role === "organisation" ? 1 : 0,
      group.via ? 1 : 0,
      first / length,
    ];
  });
}

/** A first passage that is a title, or else a short first line that ends in no full stop. */
export function headlineOf(passages: Passage[]): string {
  const { text = "", field } = passages[0] ?? {};
  if (field && /^(?:title|headline)$/i.test(field)) return text.slice(0, 5 * LONGEST_HEADLINE);
  const end = text.slice(0, LONGEST_HEADLINE + 1).indexOf("\n");
  const line = end >= 0 ? text.slice(0, end) : passages.length > 1 ? text : "";
  return line.length > LONGEST_HEADLINE || /\.["”]?\s*$/.test(line) ? "" : line;
}
