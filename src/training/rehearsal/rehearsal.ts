// Rehearsal keeps a fine-tuned model from forgetting. Beside the user's text, it learns to give the
// base's probabilities on ordinary news (Li and Hoiem, "Learning without Forgetting", 2016). The
// base labels each variation afresh, so a small sample goes a long way.

import type { Labeller } from "../../labelling/labeller.ts";
import { Labels } from "../../network/labels.ts";
import { type Floats, floats, rowOf } from "../../network/ndarray.ts";
import type { Stage } from "../../network/weights.ts";
import type { Random } from "../../random.ts";
import { countTokens, type LabelledDocument, type LabelledSentence, tableOf } from "../corpus.ts";
import { Rephraser } from "./rephrasing.ts";
import type { Variety } from "./variety.ts";

export class Rehearsal {
  readonly labels: Labels;
  readonly #rephraser: Rephraser;

  /** `news` has the base's labels. Of `all` the types, the user's text labels its `own`. */
  constructor(
    readonly base: Labeller,
    readonly news: LabelledDocument[],
    readonly variety: Variety,
    private readonly types: Record<"all" | "own", string[]>,
  ) {
    this.labels = new Labels(types.all);
    this.#rephraser = new Rephraser(
      news.flat(),
      variety.names,
      types.all.slice(base.labels.types.length),
      variety.roles,
    );
  }

  on(news: LabelledDocument[]): Rehearsal {
    return new Rehearsal(this.base, news, this.variety, this.types);
  }

  /** One of the user's documents, varied for a stage, and any that are made from it. */
  vary(document: LabelledDocument, stage: Stage, random: Random): LabelledDocument[] {
    const varied = document.map((sentence) => this.#rephraser.vary(sentence, random));
    const more = stage === "refine" ? this.#rephraser.repeated(random.pick(document), random) : [];
    return [this.variety.vary(varied, "own", random), ...more];
  }

  /** Varied articles of about that many tokens in all. Their labels are only a guide to varying them. */
  draw(tokens: number, random: Random): LabelledDocument[] {
    const drawn: LabelledDocument[] = [];
    for (let left = tokens, queue: LabelledDocument[] = []; left > 0;) {
      if (queue.length === 0) queue = random.shuffle([...this.news]);
      drawn.push(this.variety.vary(queue.pop()!, "news", random));
      left -= countTokens(drawn.slice(-1));
    }
    return drawn;
  }

  /**
   * What each token is to be given by the end of a stage, [tokens, labels]. It is what the base makes
   * of it, except that the user's `own` text decides on the types that it labels.
   */
  async targets(own: LabelledDocument[], news: LabelledDocument[], stage: Stage): Promise<Floats> {
    const { base, labels } = this, known = base.labels.count;
    const targets = floats(countTokens(own) + countTokens(news), labels.count);
    let first = 0;
    for (const [i, document] of [...own, ...news].entries()) {
      const table = tableOf([document]);
      const given = stage === "draft"
        ? (await base.draft(table, 0)).probabilities.data
        : (await base.label(table)).probabilities;
      for (let token = 0; token < table.length; token++) {
        targets.data.set(rowOf(given, token, known), (first + token) * labels.count);
      }
      for (const [j, { start, end }] of i < own.length ? table.sentences.entries() : []) {
        const part = targets.data.subarray(
          (first + start) * labels.count,
          (first + end) * labels.count,
        );
        this.#overrule(part, document[j]);
      }
      first += table.length;
    }
    return targets;
  }

  #overrule(targets: Float32Array, { forms, mentions }: LabelledSentence): void {
    const { labels, labels: { count } } = this,
      isOwn = (type: string) => this.types.own.includes(type);
    const own = mentions.filter(({ type }) => isOwn(type)), gold = labels.encode(own, forms.length);
    const crossed = labels.mentions(labels.decode(targets))
      .filter(({ start, end }) => own.some((each) => each.start < end && start < each.end));
    for (let at = 0; at < targets.length; at++) {
      const label = at % count;
      if (label === 0 || !isOwn(labels.typeOf(label))) continue;
      targets[at - label] += targets[at];
      targets[at] = 0;
    }
    for (const { start, end } of [...crossed, ...own]) {
      for (let token = start; token < end; token++) {
        rowOf(targets, token, count).fill(0)[gold[token]] = 1;
      }
    }
  }
}
