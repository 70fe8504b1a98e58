// What keeps a page of another site, open in the user's browser, from using a server on the user's
// machine or network, and the optional token that keeps out everyone else.
import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { UsageError } from "../errors.ts";
import { isLoopback } from "../loopback.ts";
import { HttpError } from "./http_error.ts";

export interface GuardOptions {
  /** Host names that the server answers to, besides `localhost` and IP addresses. */
  hosts?: string[];
  /** What `Authorization: Bearer` must hold. */
  token?: string;
  /** Lets a server with no token listen beyond loopback. */
  allowAnonymous?: boolean;
}

/** On every response. No CORS header is ever sent, so no other origin can read one. */
export const SECURITY_HEADERS: Record<string, string> = {
  "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; " +
    "connect-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; " +
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
  "cross-origin-resource-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "referrer-policy": "same-origin",
  "cache-control": "no-store",
};

export class Guards {
  readonly #hosts: Set<string>;
  readonly #token?: Uint8Array;

  /** For a server that listens on `hostname`. */
  constructor(hostname: string, { hosts = [], token, allowAnonymous }: GuardOptions) {
    this.#hosts = new Set([...hosts, ...isIP(hostname) ? [] : [hostname]].map(hostnameOf));
    if (token === undefined) {
      if (allowAnonymous || isLoopback(hostname)) return;
      throw new UsageError(
        `on ${hostname}, anyone on the network could use this server. Give it a token, in ` +
          "DOCL_TOKEN or --token-file, or add --allow-anonymous if it is to be open",
      );
    }
    if (!/^[!-~]+$/.test(token)) {
      throw new UsageError("the token must be one word of printable ASCII, as a header carries it");
    }
    this.#token = digest(token);
  }

  /** Refuses what a browser sends for another site's page. */
  checkSite({ headers, method }: IncomingMessage, url: URL): void {
    // In DNS rebinding, another site points its own name at this server. An IP address is no one's.
    const name = url.hostname.replace(/^\[|[\].]$/g, "");
    if (name !== "localhost" && !isIP(name) && !this.#hosts.has(name)) {
      throw new HttpError(
        "foreign-host",
        `this server does not answer to "${name}"; if that is its name, give it to --allow-host`,
      );
    }
    const { origin, "sec-fetch-site": site } = headers;
    const isLinkFollowed = method === "GET" && headers["sec-fetch-dest"] === "document";
    // Behind a proxy that rewrites Host, only the browser knows that the origin is the page's own.
    const isOwn = site === undefined
      ? origin === undefined || URL.parse(origin)?.host === url.host
      : site === "same-origin" || site === "none" || isLinkFollowed;
    if (!isOwn) throw new HttpError("foreign-origin", "another site's page cannot use this server");
  }

  checkToken({ headers }: IncomingMessage): void {
    if (!this.#token) return;
    const given = /^Bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1];
    if (given !== undefined && timingSafeEqual(digest(given), this.#token)) return;
    throw new HttpError(
      "unauthorized",
      given === undefined ? "send the token as Authorization: Bearer TOKEN" : "the token is wrong",
      { headers: { "www-authenticate": "Bearer" } },
    );
  }
}

function hostnameOf(host: string): string {
  const url = URL.parse(host.includes("://") ? host : `http://${host}`);
  if (!url?.hostname || url.hostname.includes("*")) {
    throw new UsageError(`"${host}" is not a host name, such as news.example.org`);
  }
  return url.hostname.replace(/\.$/, "");
}

/** Digests are of one length, so comparing them tells nothing of the token's. */
function digest(token: string): Uint8Array {
  return createHash("sha256").update(token).digest();
}
