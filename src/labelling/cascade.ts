import { entropyOf } from "./drafting.ts";
import { canOpen } from "./gate.ts";
import { Labeller, type LabellerModel, type Labelling, type LabelSettings } from "./labeller.ts";
import { argmax } from "../network/labels.ts";
import { rowOf } from "../network/ndarray.ts";
import type { Runner, ScoredSpan, SentenceToLabel } from "./inference.ts";
import { type TokenRange, TokenTable } from "./tokens.ts";

/** The accurate model's share of an escalated draft. The rest brings in what the memory knew. */
const ACCURATE_SHARE = 0.7;

export interface Escalation {
  /** A model with the same types. */
  accurate: Labeller;
  /** A sentence goes to it when a token is left with more entropy than this. */
  above: number;
}

/** The fast model labels everything, and an accurate one the sentences that stay uncertain. */
export class Cascade extends Labeller {
  constructor(
    model: LabellerModel,
    runner: Runner,
    settings: LabelSettings,
    private readonly escalation: Escalation,
  ) {
    super(model, runner, settings);
  }

  override spans(sentences: readonly SentenceToLabel[], explain = false): Promise<ScoredSpan[]> {
    return this.spansByLabelling(sentences, explain);
  }

  override async label(
    table: TokenTable,
    wanted: TokenRange[] = table.sentences,
  ): Promise<Labelling> {
    const labelling = await super.label(table, wanted);
    const unsure = wanted.filter((sentence) => this.#isUnsure(labelling, sentence));
    const escalated = labelling.escalated = new Set(unsure);
    if (unsure.length === 0) return labelling;

    const retyped = await this.#redraft(labelling, unsure);
    if (!canOpen(this.settings.threshold, this.labels.count)) return labelling;
    // The memory now holds better labels, so the words that read a changed one get a second look.
    await labelling.drafts.refine(
      wanted.filter((sentence) => !escalated.has(sentence)),
      (token) => labelling.drafts.memory.read(token).some((other) => retyped.has(other)),
      labelling,
    );
    return labelling;
  }

  #isUnsure({ probabilities }: Labelling, { start, end }: TokenRange): boolean {
    for (let token = start; token < end; token++) {
      if (entropyOf(rowOf(probabilities, token, this.labels.count)) > this.escalation.above) {
        return true;
      }
    }
    return false;
  }

  /** Gives the sentences new drafts, which are final. Returns the tokens whose type has changed. */
  async #redraft(labelling: Labelling, sentences: TokenRange[]): Promise<Set<number>> {
    const { accurate } = this.escalation, { drafts } = labelling, { table } = drafts;
    // A document's uncertain sentences are read together, as one another's context. On dev that
    // does as well as reading their neighbours, with a third less text.
    const isChosen = new Set(sentences);
    const chosen = new TokenTable(
      table.sentencesByDocument().map((all) =>
        all.filter((sentence) => isChosen.has(sentence)).map((sentence) => table.formsOf(sentence))
      ),
    );
    const better = (await accurate.draft(chosen, 0)).probabilities.data;

    const { count } = this.labels, retyped = new Set<number>();
    const typeOf = (row: Float32Array) => this.labels.typeOf(argmax(row, 0, count));
    let next = 0;
    for (const { start, end } of sentences) {
      for (let token = start; token < end; token++) {
        const draft = rowOf(drafts.probabilities.data, token, count), before = typeOf(draft);
        const final = rowOf(labelling.probabilities, token, count);
        for (let label = 0; label < count; label++) {
          draft[label] = final[label] += ACCURATE_SHARE * (better[next++] - final[label]);
        }
        drafts.uncertainty[token] = entropyOf(draft);
        labelling.refined.delete(token);
        if (typeOf(draft) !== before) retyped.add(token);
      }
    }
    return retyped;
  }
}
