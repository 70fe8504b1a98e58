import type { Passage } from "../document/document.ts";
import type { SalienceCues } from "../lang/salience_cues.ts";
import { isAttribution, isBeside } from "./attribution.ts";
import type { Doc, Group } from "./doc.ts";

/** Of a logistic regression: `deno task score:salience DIR --fit` prints them. */
export const SALIENCE_WEIGHTS = {
  bias: 0.234,
  count: 0.266,
  inHeadline: 0.659,
  inHeadlineAndBody: 0.103,
  inLead: 0.739,
  order: -0.126,
  person: -0.196,
  place: -0.327,
  organisation: -0.132,
  company: 0.03,
  via: -0.66,
  aside: -1.152,
  untitled: 1.037,
  brief: 0.208,
  briefOrganisation: 0.247,
  briefCompany: 0.411,
  briefPerson: 0.538,
  briefPosition: -0.407,
  briefAfterPerson: -0.765,
};

export type SalienceWeights = typeof SALIENCE_WEIGHTS;
/** `fixed` is added to the log odds as it is. */
export type SalienceFeatures = SalienceWeights & { fixed: number };

const FEATURES = Object.keys(SALIENCE_WEIGHTS) as (keyof SalienceWeights)[];

/** In log odds, for what too few labels cover: amounts and dates, and names that are only sources. */
const NOT_A_NAME = -1.5, ONLY_A_SOURCE = -1.5;
const MAX_HEADLINE_LENGTH = 200;
/** In characters. A text of this length counts half as a brief, and half as an article. */
const BRIEF_LENGTH = 700;
/** How many of a group's mentions are compared with the headline and with the cues for companies. */
const MAX_MENTIONS_READ = 4;

/** What the groups that share an id, such as `Kenya` and `Kenyan`, have together. */
interface Tally {
  /** Of the mentions that are no attributions. */
  count: number;
  /** Where the first of those starts, and the first after the headline. */
  first: number;
  firstInBody: number;
}

/** Scores how much the document is about each group. */
export function salienceStage(doc: Doc): void {
  salienceFeatures(doc).forEach((features, i) => {
    doc.groups[i].salience = salienceOf(features, SALIENCE_WEIGHTS);
  });
}

export function salienceOf(features: SalienceFeatures, weights: SalienceWeights): number {
  let sum = features.fixed;
  for (const name of FEATURES) sum += features[name] * weights[name];
  return Math.round(1000 / (1 + Math.exp(-sum))) / 1000;
}

/** For each group. Those that start with `brief` fade as the text grows. */
export function salienceFeatures(doc: Doc): SalienceFeatures[] {
  const { passages, entities, names, groups, lang: { salience: cues } } = doc;
  const starts = new Map<number, number>();
  let length = 0;
  for (const { seq, text } of passages) {
    starts.set(seq, length);
    length += text.length + 1;
  }
  const headline = headlineOf(passages);
  const headlineWords = ` ${headline.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")} `;

  const byId = new Map<string, Tally>();
  const tallies = groups.map(({ id, mentions }) => {
    let tally = byId.get(id);
    if (!tally) byId.set(id, tally = { count: 0, first: length, firstInBody: length });
    for (const index of mentions) {
      if (cues && isAttribution(doc, index, cues)) continue;
      const at = starts.get(entities[index].seq)! + entities[index].start;
      tally.first = Math.min(tally.first, at);
      if (at >= headline.length) tally.firstInBody = Math.min(tally.firstInBody, at);
      tally.count++;
    }
    return tally;
  });

  // Models miss many names in headlines, so the words are compared too.
  const headlineShare = ({ mentions, name: { words } }: Group) => {
    if (headline === "") return 0;
    const isEchoed = (index: number, i: number) =>
      i < MAX_MENTIONS_READ && headlineWords.includes(` ${names[index].plain} `);
    if (mentions.some(isEchoed)) return 1;
    return words.filter((word) => word.length > 3 && headlineWords.includes(` ${word.slice(0, 5)}`))
      .length / Math.max(1, words.length);
  };

  const brief = 1 / (1 + (length / BRIEF_LENGTH) ** 4);
  let order = 0, people = 0;
  return groups.map((group, i) => {
    const { count, first, firstInBody } = tallies[i], { role } = group.name;
    const isSource = count === 0, company = !isSource && isCompany(doc, group, cues) ? 1 : 0;
    const organisation = company || (role === "organisation" && !isSource) ? 1 : 0;
    const person = role === "person" && !company ? 1 : 0;
    const place = role === "place" && !company ? 1 : 0;
    const inHeadline = isSource ? 0 : first < headline.length ? 1 : headlineShare(group);
    const aside = organisation && count === 1 && cues &&
      isBeside(doc, group.mentions[0], cues.asideBefore, cues.asideAfter);
    const features = {
      fixed: isSource ? ONLY_A_SOURCE : role === "amount" || role === "time" ? NOT_A_NAME : 0,
      bias: 1,
      count: Math.log(count || 1),
      inHeadline,
      inHeadlineAndBody: firstInBody < length ? inHeadline : 0,
      inLead: isSource ? 0 : Math.exp(-(firstInBody - headline.length) / 250),
      order: Math.log1p(order),
      person,
      place,
      organisation,
      company,
      via: group.via ? 1 : 0,
      aside: aside ? 1 : 0,
      // The start of a text with no headline stands in for one.
      untitled: headline === "" ? Math.exp(-first / 100) : 0,
      brief,
      briefOrganisation: brief * organisation,
      briefCompany: brief * company,
      briefPerson: brief * person,
      briefPosition: brief * first / length,
      briefAfterPerson: brief * organisation * (people > 0 ? 1 : 0),
    };
    if (!isSource) order++;
    people += person;
    return features;
  });
}

/** By its link, its legal form, or the words beside it. */
function isCompany(doc: Doc, { link, name, mentions }: Group, cues?: SalienceCues): boolean {
  if (link?.kind === "company" || name.parsed.legalForm) return true;
  if (!cues || name.isAmount || (link && name.role !== "organisation")) return false;
  return mentions.some((index, i) =>
    i < MAX_MENTIONS_READ && isBeside(doc, index, cues.companyBefore, cues.companyAfter)
  );
}

/** A first passage that is a title, or else a short first line that ends in no full stop. */
export function headlineOf(passages: Passage[]): string {
  const { text = "", field } = passages[0] ?? {};
  if (field && /^(?:title|headline)$/i.test(field)) return text.slice(0, 5 * MAX_HEADLINE_LENGTH);
  const end = text.slice(0, MAX_HEADLINE_LENGTH + 1).indexOf("\n");
  const line = end >= 0 ? text.slice(0, end) : passages.length > 1 ? text : "";
  return line.length > MAX_HEADLINE_LENGTH || /\.["”]?\s*$/.test(line) ? "" : line;
}
