import { createHash } from "node:crypto";
import type { ItemFields } from "./fields.ts";

/**
 * The ids of one feed's items, none of which may replace another. Each is the item's guid or else
 * its link, unless another story of the feed has that too. The rest are named by what they say, and
 * not by their place, which changes from one poll to the next.
 */
export function idsOf(items: ItemFields[]): string[] {
  const hashes = items.map(({ title, summary, content, published }) =>
    createHash("sha256").update(
      JSON.stringify([title, summary, content, published]).normalize("NFKC"),
    )
      .digest("hex").slice(0, 16)
  );
  const stories = new Map<string | undefined, Set<string>>();
  for (const [i, { id, url }] of items.entries()) {
    for (const key of [id, url]) stories.set(key, (stories.get(key) ?? new Set()).add(hashes[i]));
  }
  return items.map(({ id, url }, i) =>
    [id, url].find((key) => key && stories.get(key)!.size === 1) ??
      `${url ?? id ?? "item"}#${hashes[i]}`
  );
}
