import { messageOf } from "../errors.ts";
import type { Logger } from "../log.ts";
import { parseAddress } from "./address.ts";
import { type GuardOptions, Guards, SECURITY_HEADERS } from "./guards.ts";
import { type Exchange, listenAt, type ListenOptions, requestUrl } from "./http.ts";
import { HttpError } from "./http_error.ts";

export interface Route {
  /** `GET` by default, which also answers `HEAD`. */
  method?: "GET" | "POST";
  /** Needs no token, since it shows nothing of the user's. */
  open?: boolean;
  respond(exchange: Exchange, url: URL): Response | Promise<Response>;
}

/** By path. */
export type Routes = Record<string, Route>;

export interface ServerOptions extends GuardOptions, ListenOptions {
  /** `PORT` or `HOST:PORT`. */
  listen: string | number;
  logger: Logger;
  /** How long disposal waits for requests in hand. */
  graceMs?: number;
  /** Told the status of each answer. */
  onAnswer?(status: number): void;
}

/** Disposing of it refuses new requests, and waits for those in hand. */
export interface Server extends AsyncDisposable {
  url: string;
}

/** Under the 30 s that Kubernetes and others allow between SIGTERM and SIGKILL. */
const GRACE_MS = 25_000;
/** What nginx logs when the client has closed the connection. No one receives it. */
const CLIENT_GONE = 499;

/** Serves `routes` behind the guards. */
export async function startServer(routes: Routes, options: ServerOptions): Promise<Server> {
  const { listen, logger, graceMs = GRACE_MS, onAnswer } = options;
  const address = parseAddress(listen);
  const guards = new Guards(address.hostname, options);
  let inHand = 0;
  let drained: PromiseWithResolvers<void> | undefined;

  function route(exchange: Exchange): Response | Promise<Response> {
    const { request } = exchange, url = requestUrl(request);
    if (!url) throw new HttpError("foreign-host", "the Host header is not a host name");
    guards.checkSite(request, url);
    if (drained && url.pathname !== "/healthz") {
      throw new HttpError("stopping", "the server is stopping", {
        headers: { "retry-after": "1" },
      });
    }
    if (!Object.hasOwn(routes, url.pathname)) {
      const known = Object.keys(routes).filter((path) => !path.startsWith("/assets/"));
      throw new HttpError("not-found", `there is no such page; try ${known.join(", ")}`);
    }
    const { method = "GET", open, respond } = routes[url.pathname];
    if (method !== (request.method === "HEAD" ? "GET" : request.method)) {
      throw new HttpError("wrong-method", `${url.pathname} takes ${method}`, {
        headers: { allow: method === "GET" ? "GET, HEAD" : method },
      });
    }
    if (!open) guards.checkToken(request);
    return respond(exchange, url);
  }

  function refusal(error: unknown, { signal }: Exchange): Response {
    if (error instanceof HttpError) return error.response();
    if (signal.aborted) return new Response(null, { status: CLIENT_GONE });
    logger.error("a request failed", { reason: messageOf(error) });
    return new HttpError("internal", "the server failed; its log has the cause").response();
  }

  const listener = await listenAt(address, async (exchange) => {
    inHand++;
    exchange.closed.then(() => --inHand === 0 && drained?.resolve());
    const response = await Promise.try(route, exchange).catch((error) => refusal(error, exchange));
    for (const name in SECURITY_HEADERS) response.headers.set(name, SECURITY_HEADERS[name]);
    if (drained) response.headers.set("connection", "close");
    onAnswer?.(exchange.signal.aborted ? CLIENT_GONE : response.status);
    return response;
  }, options);
  return {
    url: listener.url,
    async [Symbol.asyncDispose]() {
      const { promise, resolve } = drained ??= Promise.withResolvers();
      if (inHand === 0) resolve();
      const timer = setTimeout(() => {
        logger.warn("gave up waiting for a client", { seconds: graceMs / 1000 });
        resolve();
      }, graceMs);
      await promise;
      clearTimeout(timer);
      await listener[Symbol.asyncDispose]();
    },
  };
}
