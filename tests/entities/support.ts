import { resultOf, StageRunner, stagesFor } from "../../src/entities/stages.ts";
import { readKnowledge } from "../../src/knowledge/folder.ts";
import { marked } from "../support/entities.ts";

export const bundled = await readKnowledge();
export const TYPES = ["PER", "ORG", "LOC", "MISC"];

/** Gives a function from paragraphs with `[Oslo|LOC]` marks to their groups. */
export function stagesWith(settings = {}) {
  const all = { knowledge: bundled, knownTypes: TYPES, ...settings };
  const runner = new StageRunner(stagesFor(all), all.roles);
  return (...paragraphs) => {
    const read = paragraphs.map((source, seq) => marked(source, { seq }));
    const passages = read.map(({ passage }) => passage);
    return resultOf(runner.run(passages, read.flatMap(({ entities }) => entities))).groups;
  };
}
