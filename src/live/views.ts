import { z } from "../deps/zod.ts";
import { articleView, OPENING } from "./article_view.ts";
import { salienceIn } from "./namings.ts";
import { patternsOf, Searches } from "./search.ts";
import type { Article, ArticleStore } from "./store.ts";
import { entryView } from "./entries.ts";
import { best, trendsOf } from "./trends.ts";
import { type TtlCache, ttlCache } from "./ttl_cache.ts";
import type { SourceStatus, Trends, View } from "./view.ts";

const number = z.coerce.number<string>();

export const querySchema = z.strictObject({
  /** In minutes. Without it, all that is held. */
  span: number.positive().optional(),
  search: z.string().max(200).optional(),
  /** Lists the articles that name the entry with this id, by salience. */
  entity: z.string().optional(),
  watched: z.stringbool().optional(),
  limit: number.int().min(1).max(300).default(30),
  /** Leaves later arrivals out of the list, so that it stays still while it is being read. */
  upTo: number.int().optional(),
});

export type Query = z.output<typeof querySchema>;

/** Answers the page's queries from the store. */
export class Views {
  readonly #run = crypto.randomUUID();
  readonly #searches: Searches;
  readonly #views: TtlCache<View>;
  /** Viewers who differ in their place in the list, or in their chosen entity, share these. */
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
    const { span = Infinity, search, entity, watched, limit, upTo = Infinity } = query;
    const all = store.articles();
    const extreme = (pick: typeof Math.max) =>
      all.reduce((time, article) => pick(time, article.time), all[0]?.time);
    // A file of last year's events would have nothing in the last hour.
    const end = source.state === "ended" ? extreme(Math.max) : undefined;
    const start = (end ?? now) - span * 60_000;
    const inSpan = (search?.trim() ? this.#searches.matches(search) : all).filter((article) =>
      article.time > start && (!watched || article.watched)
    );

    const chosen = entity === undefined ? undefined : store.entries.get(entity);
    const salience = ({ namings }: Article) => salienceIn(namings, chosen?.slot);
    const matching = entity === undefined
      ? inSpan
      : inSpan.filter((article) => salience(article) !== undefined);
    // Latest first, which settles ties.
    const listable = matching.filter(({ serial }) => serial <= upTo).reverse();
    const listed = best(
      listable,
      limit,
      chosen ? (article) => 1 + salience(article)! : ({ time }) => time,
    );
    const patterns = patternsOf(search ?? "");
    return {
      source,
      run: this.#run,
      latest: store.revision,
      held: store.size,
      heldSince: store.dropped > 0 ? extreme(Math.min) : undefined,
      end,
      matching: matching.length,
      newer: matching.length - listable.length,
      articles: listed.map((article) =>
        articleView(article, store.entries, { length: OPENING, chosen: chosen?.slot, patterns })
      ),
      patterns: patterns.map(({ source }) => source),
      chosen: chosen && { ...entryView(chosen), category: chosen.category, link: chosen.link },
      ...this.#trends(
        JSON.stringify([span, search, watched]),
        () => trendsOf(inSpan, store.entries, end ?? now),
      ),
    };
  }
}
