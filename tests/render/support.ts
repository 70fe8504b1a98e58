import { markedDocument as ungrouped } from "../support/entities.ts";

/** A group for each type and last word, named as its first mention. */
export function grouped(document) {
  const { entities } = document;
  const keyOf = (index) => `${entities[index].type} ${entities[index].text.split(" ").at(-1)}`;
  const groups = [...Map.groupBy(entities.keys(), keyOf).values()].map((mentions) => {
    const [first] = mentions;
    const { text: name, type } = entities[first];
    const id = `name:${name.toLowerCase()}`;
    return { name, type, count: mentions.length, first, mentions, id, salience: 1 / (1 + first) };
  });
  return { ...document, groups };
}

export const markedDocument = (source, fields) => grouped(ungrouped(source, fields));
