import { nameOf } from "./names.ts";
import type { Doc, Group } from "./doc.ts";

/**
 * Settles which groups are the same thing. An unlinked compound takes the id of its base, and groups
 * of one type and one id become one, as `America` and `United States` do.
 */
export function identityStage(doc: Doc): void {
  const { groups } = doc;
  let direct: Map<string, Group> | undefined;
  for (const group of groups) {
    const { base, type } = group.name;
    if (!base) continue;
    direct ??= directGroups(doc);
    const name = nameOf(base, type, "organisation"), same = direct.get(name.key);
    // The document knows better than the knowledge base what its own short names mean.
    if (same) [group.id, group.link] = [same.id, same.link];
    else if (!group.link) group.id = name.id;
    group.via = "compound";
  }

  const linked = new Map<string, Group[]>();
  const grown = new Set<Group>();
  doc.groups = groups.filter((group) => {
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
}

/** By the key of each of their mentions. */
function directGroups({ groups, names }: Doc): Map<string, Group> {
  const direct = new Map<string, Group>();
  for (const group of groups) {
    if (group.name.base || group.name.role === "miscellaneous" && !group.link) continue;
    for (const index of group.mentions) {
      if (!direct.has(names[index].key)) direct.set(names[index].key, group);
    }
  }
  return direct;
}
