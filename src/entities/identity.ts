import { nameOf } from "./names.ts";
import type { Analysis, Group } from "./stage.ts";

/**
 * Settles which groups are the same thing. An unlinked compound takes the id of its base, and groups
 * of one type and one id become one, as `America` and `United States` do.
 */
export function identityStage(document: Analysis): Analysis {
  const { groups } = document;
  let direct: Map<string, Group> | undefined;
  for (const group of groups) {
    const { base, type } = group.name;
    if (!base) continue;
    direct ??= directGroups(document);
    const name = nameOf(base, type, "organisation"), same = direct.get(name.key);
    // The document knows better than the knowledge base what its own short names mean.
    if (same) [group.id, group.link] = [same.id, same.link];
    else if (!group.link) group.id = name.id;
    group.via = "compound";
  }

  const linked = new Map<string, Group[]>();
  const grown = new Set<Group>();
  document.groups = groups.filter((group) => {
    if (!group.link) return true;
    const same = linked.get(group.id);
    const first = same?.find(({ name, via }) => name.type === group.name.type && via === group.via);
    if (!first) {
      same?.push(group) ?? linked.set(group.id, [group]);
      return true;
    }
    for (const index of group.mentions) first.mentions.push(index);
    if (!first.via && group.name.plain.length > first.name.plain.length) first.name = group.name;
    if (group.link.confidence > first.link!.confidence) first.link = group.link;
    grown.add(first);
    return false;
  });
  for (const { mentions } of grown) mentions.sort((a, b) => a - b);
  return document;
}

/** By the key of each of their mentions. */
function directGroups({ groups, names }: Analysis): Map<string, Group> {
  const direct = new Map<string, Group>();
  for (const group of groups) {
    if (group.name.base || group.name.role === "miscellaneous" && !group.link) continue;
    for (const index of group.mentions) {
      if (!direct.has(names[index].key)) direct.set(names[index].key, group);
    }
  }
  return direct;
}
