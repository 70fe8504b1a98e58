import type { Entity, Passage, TaggedDocument } from "../document/document.ts";
import type { MentionGroup } from "../document/group.ts";
import type { Roles } from "../document/roles.ts";
import type { StoredKnowledge } from "../knowledge/folder.ts";
import { KnowledgeBase } from "../knowledge/knowledge_base.ts";
import { groupStage } from "./groups.ts";
import { identityStage } from "./identity.ts";
import { Linker } from "./links.ts";
import { NameReader } from "./names.ts";
import { salienceStage } from "./salience.ts";
import type { Analysis, Group, Stage } from "./stage.ts";
import { type WatchedName, watchStage } from "./watchlist.ts";

/** Plain data and shared memory, since it is sent to each Worker. */
export interface StageSettings {
  roles?: Roles;
  /** Without it, nothing is linked. */
  knowledge?: StoredKnowledge;
  watch?: WatchedName[];
  /** All the types that entities may have. */
  knownTypes?: readonly string[];
}

/** The stages that follow the model, in order. To add one, put it in this list. */
export function stagesFor({ roles, knowledge, watch, knownTypes = [] }: StageSettings): Stage[] {
  const linker = knowledge && new Linker(new KnowledgeBase(knowledge));
  return [
    groupStage(linker?.standsAlone),
    linker?.stage,
    identityStage,
    salienceStage,
    watch && watchStage(watch, { types: knownTypes, roles, linker }),
  ].filter((stage) => stage !== undefined);
}

/** Runs documents through stages. What it remembers between them only saves time. */
export class StageRunner {
  readonly #names: NameReader;

  constructor(private readonly stages: Stage[], roles?: Roles) {
    this.#names = new NameReader(roles);
  }

  run(passages: Passage[], entities: Entity[], earlierIds?: Map<string, string>): Analysis {
    const bySeq = new Map<number, string>();
    for (const { seq, text } of passages) bySeq.set(seq, text);
    let document: Analysis = {
      passages,
      entities,
      names: entities.map(({ text, type }) => this.#names.read(text, type)),
      texts: entities.map(({ seq }) => bySeq.get(seq) ?? ""),
      groups: [],
      earlierIds,
    };
    for (const stage of this.stages) document = stage(document);
    return document;
  }
}

export function resultOf({ entities, groups }: Analysis): TaggedDocument {
  return { entities, groups: groups.map(published) };
}

function published({ name, mentions, id, salience, link, via, watched }: Group): MentionGroup {
  const { text, type } = name, count = mentions.length;
  const group: MentionGroup = {
    name: text,
    type,
    count,
    first: mentions[0],
    mentions,
    id,
    salience,
  };
  if (via) group.via = via;
  if (watched !== undefined) group.watched = watched;
  if (link) group.link = link;
  return group;
}

/** Entities with their groups, where there is neither a manifest nor a knowledge base. */
export function withGroups(passages: Passage[], entities: Entity[]): TaggedDocument {
  return resultOf(new StageRunner(stagesFor({})).run(passages, entities));
}
