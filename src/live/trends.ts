import { forEachNaming } from "./namings.ts";
import type { Article } from "./store.ts";
import { type Entries, type Entry, entryView } from "./entries.ts";
import type { Category, Place, Trend, Trends } from "./view.ts";

/** How many of each are sent. The places have to fill a map of any one region. */
const LISTED = { top: 7, rising: 5, watched: 12, places: 500 };
/** The span is cut into this many equal periods, half of them earlier and half later. */
const PERIODS = 12;
/** How many standard deviations above its usual share an entry has to be to be rising. */
const MIN_RISE = 1;

/** Counts, by id, the entries that `articles` name. Their periods run from the oldest to `end`. */
export function trendsOf(articles: Article[], entries: Entries, end: number): Trends {
  const start = articles.reduce((least, { time }) => Math.min(least, time), end);
  const periodOf = ({ time }: Article) =>
    Math.min(PERIODS - 1, Math.floor((time - start) / (end - start || 1) * PERIODS));

  // All by slot.
  const [inArticles, inLater, mentions] = [0, 0, 0].map(() =>
    new Uint32Array(entries.slots.length)
  );
  let later = 0;
  for (const article of articles) {
    const isLater = Number(periodOf(article) >= PERIODS / 2);
    later += isLater;
    forEachNaming(article.namings, (slot, count) => {
      inArticles[slot]++;
      inLater[slot] += isLater;
      mentions[slot] += count;
    });
  }

  // A z-score against the later half's share of all articles, so a busy morning is not a rise.
  const share = later / articles.length;
  function rise(slot: number): number {
    const [all, recent] = [inArticles[slot], inLater[slot]];
    if (recent < 2 || 2 * recent <= all || share === 1) return 0;
    const score = (recent - all * share) / Math.sqrt(all * share * (1 - share));
    return score >= MIN_RISE ? score : 0;
  }
  // By articles, and then by mentions.
  const prominence = (slot: number) => inArticles[slot] + 1 - 1 / (1 + mentions[slot]);

  const named: number[] = [];
  inArticles.forEach((count, slot) => count > 0 && named.push(slot));
  const leaders = (
    length: number,
    score: (slot: number) => number,
    test: (entry: Entry) => boolean,
  ) =>
    best(named, length, score, (slot) => test(entries.slots[slot]!)).map((slot) =>
      entries.slots[slot]!
    );
  const listed = new Map<Entry, Trend>();
  function trendOf(entry: Entry): Trend {
    const { slot } = entry;
    const counts = { articles: inArticles[slot], mentions: mentions[slot] };
    const trend = listed.get(entry) ??
      { ...entryView(entry), ...counts, periods: Array(PERIODS).fill(0) };
    listed.set(entry, trend);
    return trend;
  }
  function lists(score: (slot: number) => number, length: number): Record<Category, Trend[]> {
    const list = (category: Category) =>
      leaders(length, score, (entry) => entry.category === category).map(trendOf);
    return { people: list("people"), organisations: list("organisations"), places: list("places") };
  }
  const placeOf = (entry: Entry): Place => ({
    ...entryView(entry),
    articles: inArticles[entry.slot],
    lat: entry.link!.lat!,
    lon: entry.link!.lon!,
  });

  const trends = {
    top: lists(prominence, LISTED.top),
    rising: lists(rise, LISTED.rising),
    watched: leaders(LISTED.watched, prominence, ({ watched }) => watched).map(trendOf),
    places: leaders(LISTED.places, prominence, isOnMap).map(placeOf),
  };
  const periods: (number[] | undefined)[] = Array(entries.slots.length).fill(undefined);
  for (const [{ slot }, trend] of listed) periods[slot] = trend.periods;
  for (const article of articles) {
    const period = periodOf(article);
    forEachNaming(article.namings, (slot) => {
      const counts = periods[slot];
      if (counts) counts[period]++;
    });
  }
  return trends;
}

/** A continent's centre is not where anything happened. */
function isOnMap({ category, link }: Entry): boolean {
  return category === "places" && link?.lat !== undefined && link.lon !== undefined &&
    link.kind !== "continent";
}

/**
 * The `count` items with the highest scores above zero, highest first, in about linear time. `test`
 * is asked only about those that score well enough.
 */
export function best<T>(
  items: T[],
  count: number,
  score: (item: T) => number,
  test?: (item: T) => boolean,
): T[] {
  let leaders: [number, T][] = [];
  let least = 0;
  const trim = () => leaders = leaders.sort(([a], [b]) => b - a).slice(0, count);
  for (const item of items) {
    const value = score(item);
    if (value <= least || test?.(item) === false) continue;
    if (leaders.push([value, item]) === 2 * count) least = trim().at(-1)![0];
  }
  return trim().map(([, item]) => item);
}
