// Sets a rehearsal up, and measures what it kept.

import type { Tfjs } from "../../deps/tfjs.ts";
import type { Labeller } from "../../labelling/labeller.ts";
import type { Model } from "../../model/model.ts";
import { Random } from "../../random.ts";
import { labelled } from "../base_labels.ts";
import { countTokens, type LabelledDocument } from "../corpus.ts";
import { scoreOf, Scorer, sumCounts } from "../score.ts";
import { knownNames } from "./known_names.ts";
import { neighboursOf } from "./neighbours.ts";
import { Rehearsal } from "./rehearsal.ts";
import { cueOf } from "./rephrasing.ts";
import { TITLE, Variety } from "./variety.ts";

/** One article in this many is not rehearsed, and is varied into this many tokens to measure on. */
const HELD_OUT = 9, MEASURED_TOKENS = 20_000;
/** The words of an ordinary article, by which the rate of a new type is given. */
export const ARTICLE_TOKENS = 400;

export interface Prepared {
  rehearsal: Rehearsal;
  /** Varied articles that are not rehearsed, with the base's labels. */
  heldOut: LabelledDocument[];
}

export async function prepareRehearsal(
  { sample, own, base, labeller, newTypes, ownTypes, tf }: {
    sample: LabelledDocument[];
    own: LabelledDocument[];
    base: Model;
    labeller: Labeller;
    newTypes: string[];
    ownTypes: string[];
    tf: Tfjs;
  },
): Promise<Prepared> {
  const news = await labelled(labeller, sample), { tokeniser, roles } = base.manifest;
  const withNew = own.flat().filter(({ mentions }) =>
    mentions.some(({ type }) => newTypes.includes(type))
  );
  const forms = [withNew, ...news, ...own].flat().flatMap(({ forms }) => forms);
  const cues = withNew.flatMap((sentence) =>
    sentence.mentions.filter(({ type }) => newTypes.includes(type)).flatMap((mention) => [
      ...cueOf(sentence, mention).slice(-1),
      ...sentence.forms.slice(mention.start, mention.end).filter((form) => !TITLE.test(form)),
    ])
  );
  const variety = new Variety(
    await knownNames(tokeniser),
    neighboursOf(forms, base.vectors, tf),
    cues,
    roles,
  );
  const part = (isHeld: boolean) =>
    news.filter((_, i) => (i % HELD_OUT === HELD_OUT - 1) === isHeld);
  const rehearsal = new Rehearsal(labeller, part(false), variety, {
      all: [...base.manifest.types, ...newTypes],
      own: ownTypes,
    }),
    held = part(true);
  const tokens = held[0]?.[0].context ? countTokens(held) : MEASURED_TOKENS;
  const varied = held.length > 0 ? rehearsal.on(held).draw(tokens, new Random(1)) : [];
  return { rehearsal, heldOut: await labelled(labeller, varied) };
}

/** How a fine-tuned model differs from its base on ordinary news. */
export interface Drift {
  /** The F1 of its entities of `keptTypes` against the base's. */
  agreement: number;
  /** For each new type, its entities in an article. */
  rates: [type: string, rate: number][];
}

export function driftOf(
  base: LabelledDocument[],
  tuned: LabelledDocument[],
  { keptTypes, newTypes }: Record<"keptTypes" | "newTypes", string[]>,
): Drift {
  const scorer = new Scorer(), found = tuned.flat();
  base.flat().forEach((sentence, i) => scorer.add(sentence, found[i].mentions));
  const { byType } = scorer, articles = countTokens(base) / ARTICLE_TOKENS;
  return {
    agreement: scoreOf(sumCounts(keptTypes.flatMap((type) => byType[type] ?? []))).f1,
    rates: newTypes.map((type) => [type, (byType[type]?.found ?? 0) / articles]),
  };
}
