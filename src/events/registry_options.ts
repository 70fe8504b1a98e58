import { z } from "../deps/zod.ts";
import { isLoopback } from "../loopback.ts";

/** Where a Confluent-style schema registry is, and how to log in to it. */
export interface SchemaRegistryOptions {
  /** Such as `http://localhost:8081`. */
  url: string;
  /** For basic authentication: the user, or an API key. */
  username?: string;
  /** The password, or the API key's secret. It is never logged. */
  password?: string;
  /** A bearer token, in place of the two. A function is called for each request, so it can renew it. */
  token?: string | (() => string | Promise<string>);
  /** More headers for each request, such as Confluent Cloud's `target-sr-cluster`. */
  headers?: Record<string, string>;
  /** Lets a password or a token go to another machine over `http://`. */
  allowCleartextLogin?: boolean;
  /** The authorities to trust, as PEM text. */
  ca?: string;
}

export const OUTPUT_FORMATS = ["json", "avro"] as const;

/** How events are written to Kafka. */
export type OutputFormat = "json" | "avro";

export const HEADER_VALUE = /^[ -~]*$/;

// No message here repeats the value that it refuses, which could hold a secret.
export const registrySchema = z.strictObject({
  url: z.url({ protocol: /^https?$/, error: "expected a URL such as http://localhost:8081" })
    .refine(
      (url) => !/^[^/]*\/\/[^/]*@/.test(url),
      "give the user and password apart from the URL",
    ),
  username: z.string().min(1).optional(),
  password: z.string().min(1).optional(),
  token: z.union([
    z.string().min(1),
    z.custom<() => string>((value) => typeof value === "function"),
  ])
    .optional(),
  headers: z.record(
    z.string().regex(/^[\w-]+$/),
    z.string().regex(HEADER_VALUE, "expected one line of ASCII"),
  ).optional(),
  allowCleartextLogin: z.boolean().optional(),
  ca: z.string().includes("-----BEGIN ", { error: "expected PEM text" }).optional(),
}).refine(({ username, password }) => !username === !password, "needs both username and password")
  .refine(({ username, token }) => !(username && token), "takes a password or a token, not both")
  .refine(
    (options) => options.allowCleartextLogin || !sendsLoginInCleartext(options),
    "its password or token would go in cleartext; use https://, or --allow-cleartext-login " +
      "(allowCleartextLogin) on a network that you trust",
  );

function sendsLoginInCleartext(options: SchemaRegistryOptions): boolean {
  const url = URL.parse(options.url);
  const hasLogin = options.password || options.token ||
    Object.keys(options.headers ?? {}).some((name) => /auth|key|secret|token/i.test(name));
  return Boolean(hasLogin) && url?.protocol === "http:" && !isLoopback(url.hostname);
}
