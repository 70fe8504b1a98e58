import type { GraphRunner } from "../network/graphs.ts";
import { type Floats, rowOf } from "../network/ndarray.ts";
import type { Inputs } from "../network/network.ts";
import { untilItFits } from "../network/out_of_memory.ts";
import { Drafter, type Drafts } from "./drafting.ts";
import { Features } from "./features.ts";
import type { TokenContexts } from "./inputs.ts";
import { refineInputs } from "./refining.ts";
import { batchByLength, lengthOf, type Row, rowsAround } from "./rows.ts";
import type { Drafted, Inference, LabellerModel, Labelling } from "./inference.ts";
import type { TokenTable } from "./tokens.ts";

/** Both stages as batches for an engine that runs the graphs of `network.ts`. */
export class GraphInference implements Inference {
  readonly #manifest: LabellerModel["manifest"];
  readonly #drafter: Drafter;

  constructor(
    { manifest, vectors }: LabellerModel,
    private readonly runner: GraphRunner,
    private readonly masks: Inputs<Floats>[],
  ) {
    this.#manifest = manifest;
    this.#drafter = new Drafter(manifest, new Features(manifest, vectors), runner);
  }

  async draft(table: TokenTable, memory: number, contexts?: TokenContexts): Promise<Drafted> {
    const { screen, network: { reach } } = this.#manifest;
    const drafts = await untilItFits(() =>
      this.#drafter.draft(table, { memory, contexts, screen, masks: () => this.masks })
    );
    return {
      ...drafts,
      refine: (sentences, isOpen, into) => {
        const rows = rowsAround(sentences, isOpen, reach);
        return untilItFits(async () => {
          const { limits, refineLimits = limits } = this.runner;
          for (const batch of batchByLength(rows, lengthOf, refineLimits)) {
            await this.#refineRows(batch, drafts, isOpen, into);
          }
        });
      },
    };
  }

  async #refineRows(
    rows: Row[],
    drafts: Drafts,
    isOpen: (token: number) => boolean,
    into: Pick<Labelling, "probabilities" | "refined">,
  ): Promise<void> {
    const inputs = refineInputs(rows, drafts);
    const { probabilities, attention } = await this.runner.run("refine", inputs);
    const [, time, slots] = inputs.slots.shape, [, labels] = drafts.probabilities.shape;
    rows.forEach(({ start, own }, row) => {
      for (let token = own.start; token < own.end; token++) {
        if (!isOpen(token)) continue;
        const place = row * time + token - start;
        into.probabilities.set(rowOf(probabilities, place, labels), token * labels);
        into.refined.set(token, rowOf(attention, place, slots));
      }
    });
  }
}
