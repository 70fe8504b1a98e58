import type { Roles } from "../document/roles.ts";
import type { StoredKnowledge } from "../knowledge/folder.ts";
import { KnowledgeBase } from "../knowledge/knowledge_base.ts";
import { SAFE_SCORE } from "../names/parsed_name.ts";
import type { Tokeniser } from "../text/tokenisers.ts";
import { borderStage } from "./borders.ts";
import { companyStage } from "./companies.ts";
import type { Doc, Stage } from "./doc.ts";
import { gazetteerStage, type NameList } from "./gazetteer.ts";
import { groupStage } from "./groups.ts";
import { identityStage } from "./identity.ts";
import { isoDateStage } from "./iso_dates.ts";
import { Linker } from "./links.ts";
import { pinStage, variantStage } from "./lists/listed_names.ts";
import type { CompiledLists } from "./lists/lists.ts";
import { RowFinder } from "./lists/row_finder.ts";
import { spottingStage } from "./lists/spotting.ts";
import { nameStage } from "./names.ts";
import { salienceStage } from "./salience.ts";
import { watchStage } from "./watchlist.ts";

/** Plain data and shared memory, since it is sent to each Worker. */
export interface StageSettings extends CompiledLists {
  tokeniser?: Tokeniser;
  roles?: Roles;
  names?: NameList;
  minConfidence?: number;
  /** Without it, nothing is linked. */
  knowledge?: StoredKnowledge;
  watchThreshold?: number;
  /** All the types that entities may have. */
  knownTypes?: readonly string[];
}

/** The stages that follow the model, in order. What they keep between documents only saves time. */
export function stagesFor(settings: StageSettings): Stage[] {
  const { roles, names, minConfidence, knowledge, watchIndex, nameIndex, knownTypes = [] } =
    settings;
  const linker = knowledge && new Linker(new KnowledgeBase(knowledge));
  const { watchThreshold = SAFE_SCORE } = settings;
  const watched = watchIndex && new RowFinder(watchIndex, linker, watchThreshold < SAFE_SCORE);
  const listed = nameIndex && new RowFinder(nameIndex, linker);
  return [
    borderStage(linker),
    isoDateStage(knownTypes),
    names && gazetteerStage(names, settings.tokeniser),
    listed && variantStage(listed, roles),
    minConfidence ? confidenceStage(minConfidence) : undefined,
    watched && spottingStage(watched, knownTypes),
    nameStage(roles),
    companyStage(linker),
    groupStage(linker),
    linker?.stage,
    listed && pinStage(listed),
    identityStage,
    salienceStage,
    watched && watchStage(watched, watchThreshold),
  ].filter((stage) => stage !== undefined);
}

/** Runs stages on a document that has its entities, after running them on its earlier parts. */
export function runStages(stages: Stage[], doc: Doc): Doc {
  if (doc.earlier) runStages(stages, doc.earlier);
  for (const stage of stages) stage(doc);
  return doc;
}

function confidenceStage(least: number): Stage {
  return (doc) =>
    void (doc.entities = doc.entities.filter(({ confidence }) => confidence >= least));
}
