import type { TaggedDocument } from "../document/document.ts";
import type { Doc, DocModel, Stage } from "../entities/doc.ts";
import { EntityFinder, type FinderSettings } from "../entities/finder.ts";
import { runStages, type StageSettings, stagesFor } from "../entities/stages.ts";
import type { Labeller } from "../labelling/labeller.ts";

export interface AnalyserSettings
  extends DocModel, FinderSettings, Omit<StageSettings, keyof DocModel> {
  /** Undefined keeps all. They are chosen last, since others help to link those that are wanted. */
  types?: string[];
}

/** One model, and the stages that follow it. */
export class Analyser {
  readonly #finder: EntityFinder;
  readonly #stages: Stage[];

  constructor(labeller: Labeller, readonly settings: AnalyserSettings) {
    this.#finder = new EntityFinder(labeller, settings);
    this.#stages = stagesFor(settings);
  }

  async analyse(docs: readonly Doc[]): Promise<TaggedDocument[]> {
    await this.#finder.find(docs);
    return docs.map((doc) => runStages(this.#stages, doc).view(this.settings.types));
  }
}
