import { messageOf } from "../errors.ts";
import type { Logger } from "../log.ts";
import { isLoopback, parseAddress, serveAt, urlOf } from "./address.ts";
import { type GuardOptions, Guards, SECURITY_HEADERS } from "./guards.ts";
import { HttpError } from "./http_error.ts";

export interface Route {
  /** `GET` by default, which also answers `HEAD`. */
  method?: "GET" | "POST";
  /** Needs no token, since it shows nothing of the user's. */
  open?: boolean;
  respond(request: Request, url: URL): Response | Promise<Response>;
}

/** By path. */
export type Routes = Record<string, Route>;

export interface ServerOptions extends GuardOptions {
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
export function startServer(routes: Routes, options: ServerOptions): Server {
  const { listen, logger, token, hosts = [], graceMs = GRACE_MS, onAnswer } = options;
  const address = parseAddress(listen);
  const ownName = address.hostname.includes(":") ? [] : [address.hostname];
  const guards = new Guards({ token, hosts: [...hosts, ...ownName] });
  let inHand = 0;
  let drained: PromiseWithResolvers<void> | undefined;

  function route(request: Request): Response | Promise<Response> {
    const url = URL.parse(request.url);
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
    return respond(request, url);
  }

  function refusal(error: unknown, request: Request): Response {
    if (error instanceof HttpError) return error.response();
    if (request.signal.aborted) return new Response(null, { status: CLIENT_GONE });
    logger.error("a request failed", { reason: messageOf(error) });
    return new HttpError("internal", "the server failed; its log has the cause").response();
  }

  const server = serveAt(address, async (request) => {
    let response: Response;
    inHand++;
    try {
      response = await route(request);
    } catch (error) {
      response = refusal(error, request);
    }
    if (--inHand === 0) drained?.resolve();
    for (const name in SECURITY_HEADERS) response.headers.set(name, SECURITY_HEADERS[name]);
    onAnswer?.(response.status);
    return response;
  });
  const url = urlOf(server.addr);
  if (token === undefined && !isLoopback(server.addr.hostname)) {
    logger.warn("listening beyond this machine with no token; set DOCL_TOKEN or --token-file", {
      url,
    });
  }
  return {
    url,
    async [Symbol.asyncDispose]() {
      drained = Promise.withResolvers();
      if (inHand === 0) drained.resolve();
      // Only then, because `shutdown` cuts off a body that is still coming.
      const closed = drained.promise.then(() => server.shutdown());
      const late = Promise.withResolvers<"late">();
      const timer = setTimeout(late.resolve, graceMs, "late");
      if (await Promise.race([closed, late.promise]) === "late") {
        logger.warn("gave up waiting for a client", { seconds: graceMs / 1000 });
      }
      clearTimeout(timer);
    },
  };
}
