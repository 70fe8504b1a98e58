import { byStory } from "../render/stories.ts";
import type { Article } from "./article.ts";
import { articleView, OPENING, timeText } from "./article_view.ts";
import { entryView } from "./entries.ts";
import { salienceIn } from "./namings.ts";
import type { Query } from "./query.ts";
import { patternsOf, Searches } from "./search.ts";
import type { ArticleStore } from "./store.ts";
import { best, trendsOf } from "./trends.ts";
import { type TtlCache, ttlCache } from "./ttl_cache.ts";
import type { SourceStatus, Trends, View } from "./view.ts";

const MINUTE_MS = 60_000;
const DAY_MINUTES = 1440;

const storiesOf = (articles: Article[]) => byStory(articles, ({ copy }) => copy);

/** Answers the page's queries from the store. */
export class Views {
  readonly #run = crypto.randomUUID();
  readonly #searches: Searches;
  readonly #views: TtlCache<View>;
  /** Viewers who differ in their place in the list, or in their chosen name, share these. */
  readonly #trends: TtlCache<Trends>;

  constructor(
    private readonly store: ArticleStore,
    private readonly source: SourceStatus,
    clock: () => number = () => performance.now(),
  ) {
    this.#searches = new Searches(store);
    this.#views = ttlCache(clock);
    this.#trends = ttlCache(clock);
  }

  view(query: Query): View {
    return this.#views(JSON.stringify(query), () => this.#make(query, Date.now()));
  }

  #make(query: Query, now: number): View {
    const { store, source } = this;
    const { entity, limit, upTo = Infinity, reading, ...ofTrends } = query;
    const { search = "", watched, language } = query;
    store.stories.settle();
    const all = store.articles();
    const { span, last, isInSpan } = this.#spanOf(query, all, now);
    const found = (search.trim() ? this.#searches.matches(search) : all).filter((article) =>
      (!watched || article.watched) && (!language || article.language === language)
    );

    const chosen = entity === undefined ? undefined : store.entries.get(entity);
    const salience = ({ namings }: Article) => salienceIn(namings, chosen?.slot);
    const named = entity === undefined
      ? found
      : found.filter((article) => salience(article) !== undefined);
    const matching = named.filter(isInSpan);
    const stories = storiesOf(matching);
    const listable = upTo === Infinity
      ? stories
      : storiesOf(matching.filter(({ serial }) => serial <= upTo));
    // A story is shown by its oldest copy, so that its row stays put as others come.
    const latestFirst = listable.map(([oldest]) => oldest).reverse();
    const listed = chosen
      ? best(latestFirst, limit, (article) => 1 + salience(article)!)
      : latestFirst.slice(0, limit);
    const kept = reading === undefined ? undefined : store.get(reading);
    if (kept && !listed.includes(kept)) {
      const at = listed.findIndex(({ copy }) => copy.story && copy.story === kept.copy.story);
      listed[at < 0 ? listed.length : at] = kept;
    }

    const patterns = patternsOf(search);
    return {
      source,
      run: this.#run,
      latest: store.revision,
      held: store.size,
      heldSince: all[0] && (store.dropped > 0 || source.truncated) ? timeText(all[0]) : undefined,
      span,
      end: last && timeText(last),
      matching: stories.length,
      copies: matching.length,
      newer: stories.length - listable.length,
      outside: named.length - matching.length,
      articles: listed.map((article) =>
        articleView(article, store, { length: OPENING, chosen: chosen?.slot, patterns })
      ),
      more: listable.length > limit,
      languages: [...new Set(all.map(({ language }) => language))].filter((code) =>
        code !== undefined
      ),
      patterns: patterns.map(({ source }) => source),
      chosen: chosen && { ...entryView(chosen), category: chosen.category, link: chosen.link },
      ...this.#trends(JSON.stringify({ ...ofTrends, span }), () => {
        const inSpan = entity === undefined ? stories : storiesOf(found.filter(isInSpan));
        return trendsOf(inSpan, store.entries, last?.time ?? now, query);
      }),
    };
  }

  /** The span in force, and the article that it ends at if it does not end now. */
  #spanOf(query: Query, all: Article[], now: number) {
    const { endless, state } = this.source;
    const newest = all.findLast(({ undated }) => !undated) ?? all.at(-1);
    const isCurrent = (newest?.time ?? now) > now - DAY_MINUTES * MINUTE_MS;
    const span = query.span ?? (endless && isCurrent ? DAY_MINUTES : "all" as const);
    // A file of last year's events would have nothing in the last hour.
    const last = state === "ended" ? newest : undefined;
    const end = last?.time ?? now;
    const isInSpan = ({ time }: Article) =>
      span === "all" || (time <= end && time > end - span * MINUTE_MS);
    return { span, last, isInSpan };
  }
}
