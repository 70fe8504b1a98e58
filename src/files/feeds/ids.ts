import { createHash } from "node:crypto";
import { LRUCache } from "../../deps/lru_cache.ts";
import type { FileRecord } from "../record.ts";
import type { ItemFields } from "./fields.ts";

const MAX_REMEMBERED_IDS = 100_000;

/**
 * The ids of one feed's items, none of which may replace another. Each is the item's guid or else
 * its link, unless another story of the feed has that too. The rest are named by what they say, and
 * not by their place, which changes from one poll to the next.
 */
export function idsOf(items: ItemFields[]): string[] {
  const hashes = items.map(({ title, summary, content, published }) =>
    hashOf([title, summary, content, published])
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

/**
 * The ids that one run's feeds have given. A guid such as `1234` is unique only on its own site, so
 * on a second site the link takes its place.
 */
export class FeedIds {
  /** Only hashes, since a slice of a feed's text would keep all of it in memory. */
  #seen = new LRUCache<string, Record<"site" | "url" | "title", string>>({
    maxSize: MAX_REMEMBERED_IDS,
    sizeCalculation: () => 1,
  });

  /** `onReplaced` hears of an item that has an earlier one's id, and seems to be another story. */
  keepApart(records: FileRecord[], onReplaced: (line: number, id: string) => void): void {
    for (const record of records) {
      if (!("article" in record)) continue;
      const { url, title } = record.article, id = String(record.article.id), key = hashOf(id);
      const site = URL.parse(String(url))?.hostname.replace(/^www\./, "");
      const now = { site: site ? hashOf(site) : "", url: hashOf([url]), title: hashOf([title]) };
      const earlier = this.#seen.get(key) ?? now;
      if (site && earlier.site && earlier.site !== now.site && !URL.canParse(id)) {
        record.article.id = url;
        continue;
      }
      const isOther = earlier.title !== now.title && (!url || earlier.url !== now.url);
      if (isOther) onReplaced(record.line, id);
      this.#seen.set(key, now);
    }
  }
}

function hashOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value).normalize("NFKC")).digest("hex")
    .slice(0, 16);
}
