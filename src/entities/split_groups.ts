// Mentions that are written alike start in one group. The linker parts those that name different things.

import type { Doc, Group } from "./doc.ts";

/**
 * Parts each of the `wanted` groups whose mentions have two or more labels. A mention with none
 * goes with the last one before it that has one. Gives the parts.
 */
export function splitGroups(
  doc: Doc,
  wanted: (group: Group) => boolean,
  labelOf: (mention: number) => string | number | undefined,
): Set<Group> {
  const parts = new Set<Group>();
  for (const group of doc.groups.filter((group) => group.mentions.length > 1 && wanted(group))) {
    const labels = group.mentions.map(labelOf);
    let last = labels.find((label) => label !== undefined);
    if (labels.every((label) => label === undefined || label === last)) continue;
    const [first, ...others] = Map.groupBy(group.mentions, (_, i) => last = labels[i] ?? last)
      .values();
    group.mentions = first;
    parts.add(group);
    for (const mentions of others) {
      parts.add(doc.groups[doc.groups.push({ ...group, mentions }) - 1]);
    }
  }
  if (parts.size > 0) doc.groups.sort((a, b) => a.mentions[0] - b.mentions[0]);
  return parts;
}

/** The group itself if `mentions` are all of its own, and else a new one, at the end, that takes them. */
export function withMentions(doc: Doc, group: Group, mentions: number[]): Group {
  if (mentions.length === group.mentions.length) return group;
  const taken = new Set(mentions), part = { ...group, mentions };
  group.mentions = group.mentions.filter((index) => !taken.has(index));
  doc.groups.push(part);
  return part;
}
