import { z } from "../deps/zod.ts";
import { pageRoutes } from "../server/assets.ts";
import { HttpError } from "../server/http_error.ts";
import { healthRoutes } from "../server/health.ts";
import { parseQuery } from "../server/query.ts";
import type { Routes } from "../server/server.ts";
import { articleView } from "./article_view.ts";
import { querySchema } from "./query.ts";
import type { ArticleStore } from "./store.ts";
import type { SourceStatus } from "./view.ts";
import { Views } from "./views.ts";

const ASSETS = [
  "watch.css",
  "feed.css",
  "trends.css",
  "watch.ts",
  "choices.ts",
  "controls.ts",
  "feed.ts",
  "format.ts",
  "found.ts",
  "keys.ts",
  "limits.ts",
  "map.ts",
  "map_layout.ts",
  "projection.ts",
  "rankings.ts",
  "reading.ts",
  "regions.ts",
  "summary.ts",
  "world.svg",
];

const articleQuery = z.strictObject({ docId: z.string() });

/**
 * The live page and its data. The page asks for its whole view once a second, so the server keeps
 * nothing for a browser, and one that is slow, asleep or back after a break needs nothing special.
 */
export function watchRoutes(store: ArticleStore, source: SourceStatus): Routes {
  const views = new Views(store, source);
  return {
    ...pageRoutes("live", "watch.html", ASSETS),
    ...healthRoutes(() => source.state !== "waiting"),
    "/view": { respond: (_, url) => Response.json(views.view(parseQuery(querySchema, url))) },
    "/article": {
      respond(_, url) {
        const article = store.get(parseQuery(articleQuery, url).docId);
        if (article) return Response.json(articleView(article, store));
        throw new HttpError("not-found", "that article was retracted or dropped", {
          field: "docId",
        });
      },
    },
  };
}
