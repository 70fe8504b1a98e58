import type { Mention } from "../network/labels.ts";

/**
 * The entities of one sentence's tags, in any of IO, IOB1, IOB2, BIOES, BILOU and BMES. A sequence
 * that breaks its scheme is read as conlleval reads it: an entity starts wherever one is not already
 * going on with the same type.
 */
export function mentionsOfTags(tags: readonly string[]): Mention[] {
  const mentions: Mention[] = [];
  let open: Mention | undefined;
  tags.forEach((tag, i) => {
    if (tag === "O") return open = undefined;
    const role = tag[0], type = tag.slice(2);
    if (open?.type === type && !"BSU".includes(role)) open.end = i + 1;
    else mentions.push(open = { start: i, end: i + 1, type });
    if ("ELSU".includes(role)) open = undefined;
  });
  return mentions;
}
