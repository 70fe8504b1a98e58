import type { Article } from "./article.ts";
import { CATEGORIES, UNLINKED } from "./browser/limits.ts";
import { isInRegion } from "./browser/regions.ts";
import { type Entries, type Entry, entryView } from "./entries.ts";
import { forEachNaming } from "./namings.ts";
import type { Query } from "./query.ts";
import type { Category, Lengths, Place, Trend, Trends } from "./view.ts";

/** The map leaves out a place that a busier one covers, so it is sent more than it draws. */
const MAPPED = 500;
/** The span is cut into this many equal periods, half of them earlier and half later. */
const PERIODS = 12;
/** The oldest stories, up to this share, fall into the first period: one may be years old. */
const STRAGGLERS = 0.02;
/** Stories that came within less than this, as from a backlog, tell only their order. */
const MIN_RISE_MS = 5 * 60_000;
/** How many standard deviations above its usual share a name has to be to be rising. */
const MIN_RISE = 1;

/** Counts, by id, what `stories` name. They and their copies are oldest first. */
export function trendsOf(
  stories: Article[][],
  entries: Entries,
  end: number,
  query: Query,
): Trends {
  const { periodOf, laterShare, timeless } = periodsOf(stories, end);
  const bySlot = () => new Uint32Array(entries.slots.length);
  const [inStories, inDated, inLater, mentions] = [bySlot(), bySlot(), bySlot(), bySlot()];

  /** Visits each name once for each story, with its mentions in the first copy that has it. */
  function tally(visit: (slot: number, count: number, period: number | undefined) => void): void {
    const lastStory = bySlot();
    stories.forEach((copies, index) => {
      const period = periodOf(copies[0]);
      const once = (slot: number, count: number) => {
        if (lastStory[slot] <= index) visit(slot, count, period);
        lastStory[slot] = index + 1;
      };
      for (const { namings } of copies) forEachNaming(namings, once);
    });
  }
  tally((slot, count, period) => {
    inStories[slot]++;
    mentions[slot] += count;
    if (period === undefined) return;
    inDated[slot]++;
    if (period >= PERIODS / 2) inLater[slot]++;
  });

  // A z-score against the later half's share of all stories, so a busy morning is not a rise.
  function rise({ slot }: Entry): number {
    const [all, recent] = [inDated[slot], inLater[slot]];
    if (timeless || recent < 2 || 2 * recent <= all || laterShare === 1) return 0;
    const score = (recent - all * laterShare) / Math.sqrt(all * laterShare * (1 - laterShare));
    return score >= MIN_RISE ? score : 0;
  }
  // By stories, and then by mentions.
  const prominence = ({ slot }: Entry) => inStories[slot] + 1 - 1 / (1 + mentions[slot]);

  const named = entries.slots.filter((_, slot) => inStories[slot] > 0) as Entry[];
  const byCategory = Object.groupBy(named, ({ category }) => category ?? "none");
  const listed = new Map<Entry, Trend>();
  const goesOn = { top: false, rising: false, starred: false, regional: false };
  function list(name: keyof Lengths, candidates: Entry[], score = prominence): Trend[] {
    const leaders = best(candidates, query[name] + 1, score);
    goesOn[name] ||= leaders.length > query[name];
    return leaders.slice(0, query[name]).map((entry) => {
      const counts = { stories: inStories[entry.slot], mentions: mentions[entry.slot] };
      const trend = listed.get(entry) ??
        { ...entryView(entry), ...counts, periods: Array(PERIODS).fill(0) };
      listed.set(entry, trend);
      return trend;
    });
  }
  const eachCategory = <T>(make: (candidates: Entry[], kind?: string) => T) =>
    Object.fromEntries(
      CATEGORIES.map((category) => [category, make(byCategory[category] ?? [], query[category])]),
    ) as Record<Category, T>;
  const ofKind = (candidates: Entry[], kind?: string) =>
    kind ? candidates.filter((entry) => kindOf(entry) === kind) : candidates;
  const inRegion = (byCategory.places ?? []).filter((entry) => isOnMap(entry, query.region));

  const trends: Trends = {
    top: eachCategory((candidates, kind) => list("top", ofKind(candidates, kind))),
    rising: eachCategory((candidates, kind) => list("rising", ofKind(candidates, kind), rise)),
    timeless,
    starred: list("starred", named.filter(({ watched }) => watched)),
    regional: list("regional", inRegion),
    places: best(inRegion, MAPPED, prominence).map((entry): Place => ({
      ...entryView(entry),
      stories: inStories[entry.slot],
      lat: entry.link!.lat!,
      lon: entry.link!.lon!,
    })),
    kinds: eachCategory((candidates) => [...new Set(candidates.map(kindOf))].sort()),
    goesOn,
  };
  const periods: (number[] | undefined)[] = Array(entries.slots.length).fill(undefined);
  for (const [{ slot }, trend] of listed) periods[slot] = trend.periods;
  tally((slot, _, period) => {
    const counts = periods[slot];
    if (counts && period !== undefined) counts[period]++;
  });
  return trends;
}

/** Cuts the time from the oldest stories to `end` into periods. Undated ones are in none. */
function periodsOf(stories: Article[][], end: number) {
  const dated = stories.map(([oldest]) => oldest).filter(({ undated }) => !undated);
  const start = dated[Math.floor(STRAGGLERS * dated.length)]?.time ?? end;
  function periodOf({ time, undated }: Article): number | undefined {
    const period = Math.floor((time - start) / (end - start || 1) * PERIODS);
    return undated ? undefined : Math.max(0, Math.min(PERIODS - 1, period));
  }
  const later = dated.filter((article) => periodOf(article)! >= PERIODS / 2);
  const timeless: Trends["timeless"] = dated.length === 0
    ? (stories.length > 0 ? "undated" : undefined)
    : (dated.at(-1)!.time - start < MIN_RISE_MS ? "brief" : undefined);
  return { periodOf, laterShare: later.length / dated.length, timeless };
}

function kindOf({ link }: Entry): string {
  return link?.kind ?? UNLINKED;
}

/** A continent's centre is not where anything happened. */
function isOnMap({ link }: Entry, region: string): boolean {
  return link?.lat !== undefined && link.lon !== undefined && link.kind !== "continent" &&
    isInRegion(region, link.lon, link.lat, link.country);
}

/** The `count` items with the highest scores above zero, highest first, in about linear time. */
export function best<T>(items: T[], count: number, score: (item: T) => number): T[] {
  let leaders: [number, T][] = [];
  let least = 0;
  const trim = () => leaders = leaders.sort(([a], [b]) => b - a).slice(0, count);
  for (const item of items) {
    const value = score(item);
    if (value > least && leaders.push([value, item]) === 2 * count) least = trim().at(-1)![0];
  }
  return trim().map(([, item]) => item);
}
