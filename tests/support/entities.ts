import { Doc } from "../../src/entities/doc.ts";
import { runStages, stagesFor } from "../../src/entities/stages.ts";

const UNLINKED = stagesFor({});

/** Entities with their groups. `options` are those of a `Doc`. */
export function analysed(passages, entities, stages = UNLINKED, options = {}) {
  return runStages(stages, Object.assign(new Doc(passages, options), { entities })).view();
}

/** Reads `[Oslo|LOC]` marks as a passage and its entities. Each of `fields` adds to one entity. */
export function marked(source, { seq = 0, fields = [] } = {}) {
  const entities = [];
  let removed = 0;
  const text = source.replace(/\[([^[\]|]+)\|([^\]]+)\]/g, (mark, name, type, at) => {
    const start = at - removed;
    removed += mark.length - name.length;
    entities.push({
      text: name,
      type,
      seq,
      start,
      end: start + name.length,
      confidence: 0.99,
      uncertainty: 0.02,
      stage: "draft",
      ...fields[entities.length],
    });
    return name;
  });
  return { passage: { seq, text }, entities };
}

/** The same marks as a document of one passage. */
export function markedDocument(source, fields = []) {
  const { passage, entities } = marked(source, { fields });
  return { docId: "a1", messages: [passage], entities };
}
