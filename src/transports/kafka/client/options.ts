import { z } from "../../../deps/zod.ts";

/** How to check the brokers' certificates, and this client's own for mutual TLS. All are PEM text. */
export interface TlsOptions {
  /** The authorities to trust, in place of the public ones. */
  ca?: string;
  /** This client's certificate chain, for mutual TLS. */
  cert?: string;
  /** The private key of `cert`. */
  key?: string;
  /** What `key` is encrypted with, if it is. */
  passphrase?: string;
}

/** SASL with a name and a password. */
export interface PasswordSasl {
  /** The mechanism that the brokers' listener expects. */
  mechanism: "plain" | "scram-sha-256" | "scram-sha-512";
  /** The user, or an API key. */
  username: string;
  /** The password, or the API key's secret. It is never logged. */
  password: string;
}

/** SASL with an OAuth bearer token. */
export interface OAuthSasl {
  /** Selects OAUTHBEARER. */
  mechanism: "oauthbearer";
  /** Called for every new connection and re-authentication, so it should cache its token. */
  oauthBearerProvider: () => Promise<{ value: string; extensions?: Record<string, string> }>;
}

/** Where a Kafka cluster is, and how to log in to it. */
export interface ConnectionOptions {
  /** One or more brokers, as `host:port`. The rest of the cluster is found through them. */
  brokers: string[];
  /** `true` for TLS with the public authorities, or the certificates to use. */
  ssl?: boolean | TlsOptions;
  /** How to log in. */
  sasl?: PasswordSasl | OAuthSasl;
  /** Lets a `plain` password or an OAuth token go to other machines without TLS. */
  allowCleartextLogin?: boolean;
  /** The name that the brokers' logs and quotas know this client by. Default `docl`. */
  clientId?: string;
  /** How long to wait for a broker to accept a connection. Default 3,000. */
  connectionTimeoutMs?: number;
  /** How long to wait for a broker's answer. Default 30,000. */
  requestTimeoutMs?: number;
}

export const PASSWORD_MECHANISMS = ["plain", "scram-sha-256", "scram-sha-512"] as const;

function isAddress(address: string): boolean {
  const port = Number(address.match(/^[\w.-]+:(\d+)$/)?.[1]);
  return port >= 1 && port <= 65535;
}

// No message here repeats the value that it refuses, which could be or hold a secret.
const pem = z.string().includes("-----BEGIN ", { error: "expected PEM text, not a file's name" });

const tlsSchema = z.strictObject({
  ca: pem.optional(),
  cert: pem.optional(),
  key: pem.optional(),
  passphrase: z.string().optional(),
}).refine(({ cert, key }) => !cert === !key, { error: "mutual TLS needs both cert and key" });

const saslSchema = z.discriminatedUnion("mechanism", [
  z.strictObject({
    mechanism: z.enum(PASSWORD_MECHANISMS),
    username: z.string().min(1),
    password: z.string().min(1),
  }),
  z.strictObject({
    mechanism: z.literal("oauthbearer"),
    oauthBearerProvider: z.custom<OAuthSasl["oauthBearerProvider"]>(
      (value) => typeof value === "function",
      { error: "expected a function that resolves to { value: token }" },
    ),
  }),
]);

/** Checks {@linkcode ConnectionOptions}. Spread its `shape` into a schema that has more settings. */
export const connectionSchema = z.object({
  brokers: z.array(
    z.string().refine(isAddress, {
      error: "expected HOST:PORT, such as localhost:9092",
    }),
  ).min(1),
  ssl: z.union([z.boolean(), tlsSchema]).optional(),
  sasl: saslSchema.optional(),
  allowCleartextLogin: z.boolean().optional(),
  clientId: z.string().min(1).optional(),
  connectionTimeoutMs: z.int().positive().optional(),
  requestTimeoutMs: z.int().positive().optional(),
}) satisfies z.ZodType<ConnectionOptions>;
