import type { Logger } from "../log.ts";
import type { Metrics } from "../stream/metrics.ts";
import { parseAddress, serveAt, urlOf } from "./address.ts";
import { monitorRoutes } from "./health.ts";

/**
 * Serves `/healthz`, `/readyz` and `/metrics` until it is disposed of. They show no text, so they
 * stand behind no guards, and a scraper may use any name for this host.
 */
export function serveMonitor(
  listen: string | number,
  { metrics, logger }: { metrics: Metrics; logger: Logger },
): AsyncDisposable {
  metrics.expose();
  const routes = monitorRoutes(metrics);
  function respond(request: Request): Response | Promise<Response> {
    if (request.method !== "GET" && request.method !== "HEAD") {
      return new Response("only GET\n", { status: 405, headers: { allow: "GET, HEAD" } });
    }
    const url = URL.parse(request.url);
    if (url && Object.hasOwn(routes, url.pathname)) {
      return routes[url.pathname].respond(request, url);
    }
    return new Response("try /healthz, /readyz or /metrics\n", { status: 404 });
  }

  const stop = new AbortController();
  const { addr, finished } = serveAt(parseAddress(listen), respond, stop.signal);
  logger.info("serving /healthz, /readyz and /metrics", { url: urlOf(addr) });
  return {
    [Symbol.asyncDispose]() {
      stop.abort();
      return finished;
    },
  };
}
