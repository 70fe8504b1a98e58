import type { DocumentInput, TaggedDocument } from "../document/document.ts";
import { Doc, type DocModel, type Stage } from "../entities/doc.ts";
import { EntityFinder, type FinderSettings } from "../entities/finder.ts";
import { runStages, type StageSettings, stagesFor } from "../entities/stages.ts";
import type { Labeller } from "../labelling/labeller.ts";
import { languageOf } from "../text/language.ts";

export interface AnalyserSettings
  extends DocModel, FinderSettings, Omit<StageSettings, keyof DocModel> {
  /** Undefined keeps all. They are chosen last, since others help to link those that are wanted. */
  types?: string[];
}

/** A Worker's whole job: language, tokens, labels, stages. */
export class Analyser {
  readonly #finder: EntityFinder;
  readonly #stages: Stage[];

  constructor(labeller: Labeller, private readonly settings: AnalyserSettings) {
    this.#finder = new EntityFinder(labeller, settings);
    this.#stages = stagesFor(settings);
  }

  async analyse(inputs: readonly DocumentInput[]): Promise<TaggedDocument[]> {
    const docs: Doc[] = [];
    for (const { passages, earlier = [], languages } of inputs) {
      const language = await languageOf([...earlier, ...passages]);
      const doc = new Doc(passages, { model: this.settings, language, earlier });
      if (language && languages && !languages.includes(language)) doc.skipped = "language";
      docs.push(doc);
    }
    const read = docs.filter(({ skipped }) => !skipped);
    await this.#finder.find(read);
    for (const doc of read) runStages(this.#stages, doc);
    return docs.map((doc) => doc.view(this.settings.types));
  }
}
