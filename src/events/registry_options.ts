import { z } from "../deps/zod.ts";

/** Where a Confluent-style schema registry is, and how to log in to it. */
export interface SchemaRegistryOptions {
  /** Such as `http://localhost:8081`. */
  url: string;
  /** For basic authentication: the user, or an API key. */
  username?: string;
  /** The password, or the API key's secret. It is never logged. */
  password?: string;
  /** A bearer token, in place of the two. */
  token?: string;
  /** The authorities to trust, as PEM text. */
  ca?: string;
}

export const OUTPUT_FORMATS = ["json", "avro"] as const;

/** How events are written to Kafka. */
export type OutputFormat = "json" | "avro";

// No message here repeats the value that it refuses, which could hold a secret.
export const registrySchema = z.strictObject({
  url: z.url({ protocol: /^https?$/, error: "expected a URL such as http://localhost:8081" })
    .refine(
      (url) => !/^[^/]*\/\/[^/]*@/.test(url),
      "give the user and password apart from the URL",
    ),
  username: z.string().min(1).optional(),
  password: z.string().min(1).optional(),
  token: z.string().min(1).optional(),
  ca: z.string().includes("-----BEGIN ", { error: "expected PEM text" }).optional(),
}).refine(({ username, password }) => !username === !password, "needs both username and password")
  .refine(({ username, token }) => !(username && token), "takes a password or a token, not both");
