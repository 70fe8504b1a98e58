import { compileLists } from "../../src/entities/lists/lists.ts";
import { stagesFor } from "../../src/entities/stages.ts";
import { readKnowledge } from "../../src/knowledge/folder.ts";
import { analysed, marked } from "../support/entities.ts";

export const bundled = await readKnowledge();
export const TYPES = ["PER", "ORG", "LOC", "MISC"];

/** Gives a function from paragraphs with `[Oslo|LOC]` marks to their groups. */
export function stagesWith(settings = {}) {
  const all = { knowledge: bundled, knownTypes: TYPES, ...settings };
  const stages = stagesFor({ ...all, ...compileLists(all, all) });
  return (...paragraphs) => {
    const read = paragraphs.map((source, seq) => marked(source, { seq }));
    const passages = read.map(({ passage }) => passage);
    return analysed(passages, read.flatMap(({ entities }) => entities), stages).groups;
  };
}
