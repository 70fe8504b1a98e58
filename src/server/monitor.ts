import { messageOf, UsageError } from "../errors.ts";
import type { Logger } from "../log.ts";
import type { Metrics } from "../stream/metrics.ts";

/** Reads `PORT`, `HOST:PORT` or `[IPV6]:PORT`. Without a host, only this machine is served. */
export function parseAddress(listen: string | number): { hostname: string; port: number } {
  const match = /^(?:(?:\[(.+)\]|([^:]*)):)?(\d{1,5})$/.exec(String(listen));
  if (!match || Number(match[3]) > 65535) {
    throw new UsageError(`cannot listen on "${listen}": expected PORT or HOST:PORT`);
  }
  return { hostname: match[1] ?? (match[2] || "127.0.0.1"), port: Number(match[3]) };
}

/** Serves `/healthz`, `/readyz` and `/metrics` until it is disposed of. */
export function serveMonitor(
  listen: string | number,
  { metrics, logger }: { metrics: Metrics; logger: Logger },
): AsyncDisposable {
  metrics.expose();
  async function respond(request: Request): Promise<Response> {
    if (request.method !== "GET" && request.method !== "HEAD") {
      return new Response("only GET\n", { status: 405, headers: { allow: "GET, HEAD" } });
    }
    switch (URL.parse(request.url)?.pathname) {
      case "/healthz":
        return new Response("ok\n");
      case "/readyz":
        return metrics.ready ? new Response("ok\n") : new Response("not ready\n", { status: 503 });
      case "/metrics":
        return new Response(await metrics.render(), {
          headers: { "content-type": "text/plain; version=0.0.4; charset=utf-8" },
        });
      default:
        return new Response("try /healthz, /readyz or /metrics\n", { status: 404 });
    }
  }

  const address = parseAddress(listen);
  const stop = new AbortController();
  try {
    const { finished } = Deno.serve({
      ...address,
      signal: stop.signal,
      onListen({ hostname, port }) {
        const host = hostname.includes(":") ? `[${hostname}]` : hostname;
        logger.info("serving /healthz, /readyz and /metrics", { url: `http://${host}:${port}` });
      },
    }, respond);
    return {
      [Symbol.asyncDispose]() {
        stop.abort();
        return finished;
      },
    };
  } catch (error) {
    const { hostname, port } = address;
    throw new Error(`cannot listen on ${hostname}:${port}: ${messageOf(error)}`, { cause: error });
  }
}
