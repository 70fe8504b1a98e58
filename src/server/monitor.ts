import { messageOf } from "../errors.ts";
import type { Logger } from "../log.ts";
import type { Metrics } from "../stream/metrics.ts";
import { parseAddress } from "./address.ts";
import { monitorRoutes } from "./health.ts";
import { type Exchange, listenAt, requestUrl } from "./http.ts";

/**
 * Serves `/healthz`, `/readyz` and `/metrics` until it is disposed of. They show no text, so they
 * stand behind no guards, and a scraper may use any name for this host.
 */
export async function serveMonitor(
  listen: string | number,
  { metrics, logger }: { metrics: Metrics; logger: Logger },
): Promise<AsyncDisposable> {
  metrics.expose();
  const routes = monitorRoutes(metrics);
  function respond(exchange: Exchange): Response | Promise<Response> {
    const { request } = exchange;
    if (request.method !== "GET" && request.method !== "HEAD") {
      return new Response("only GET\n", { status: 405, headers: { allow: "GET, HEAD" } });
    }
    const url = requestUrl(request);
    if (url && Object.hasOwn(routes, url.pathname)) {
      return Promise.try(routes[url.pathname].respond, exchange, url)
        .catch((error) => new Response(`${messageOf(error)}\n`, { status: 500 }));
    }
    return new Response("try /healthz, /readyz or /metrics\n", { status: 404 });
  }

  const listener = await listenAt(parseAddress(listen), respond);
  logger.info("serving /healthz, /readyz and /metrics", { url: listener.url });
  return listener;
}
