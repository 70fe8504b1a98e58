import { messageOf, UsageError } from "../errors.ts";
import { readText } from "../files/text.ts";
import {
  type ConnectionOptions,
  PASSWORD_MECHANISMS,
  type PasswordSasl,
  type TlsOptions,
} from "../transports/kafka/client/options.ts";
import type { Arguments, Flag } from "./command.ts";
import { userPath } from "./paths.ts";

// Secrets have no flag, because any user of the machine can list a process's arguments.
const PASSWORD_VARIABLE = "DOCL_SASL_PASSWORD";
const PASSPHRASE_VARIABLE = "DOCL_TLS_PASSPHRASE";

export const KAFKA_FLAGS: Record<string, Flag> = {
  "brokers": { value: "HOST:PORT,…", help: "Kafka brokers to start from" },
  "client-id": { value: "NAME", help: "The name in the brokers' logs and quotas (default: docl)" },
  "tls": { help: "Connect with TLS, which the other --tls flags imply" },
  "tls-ca": { value: "FILE", help: "Authorities to trust, in PEM (default: the public ones)" },
  "tls-cert": { value: "FILE", help: "This client's certificate, for mutual TLS" },
  "tls-key": { value: "FILE", help: `Its key; if encrypted, set ${PASSPHRASE_VARIABLE}` },
  "sasl": { value: "MECHANISM", help: "Log in with SASL", choices: PASSWORD_MECHANISMS },
  "sasl-username": { value: "NAME", help: "The user to log in as" },
  "sasl-password-file": { value: "FILE", help: `Holds the password; or set ${PASSWORD_VARIABLE}` },
  "allow-cleartext-login": { help: "Let a password or token go to other machines without TLS" },
};

/** The connection settings that were given, and no others, so that they can overlay a definition. */
export async function connectionOptions(args: Arguments): Promise<Partial<ConnectionOptions>> {
  return given({
    brokers: args.list("brokers"),
    clientId: args.string("client-id"),
    ssl: await tlsOptions(args),
    sasl: await saslOptions(args),
    allowCleartextLogin: args.switch("allow-cleartext-login"),
  });
}

async function tlsOptions(args: Arguments): Promise<TlsOptions | boolean | undefined> {
  const [ca, cert, key] = await Promise.all(["tls-ca", "tls-cert", "tls-key"].map(async (flag) => {
    const text = await readFileOf(args, flag);
    if (text === undefined || text.includes("-----BEGIN ")) return text;
    throw new UsageError(`--${flag} ${args.string(flag)} is not PEM: it has no "-----BEGIN" line`);
  }));
  if (!cert !== !key) throw new UsageError("Mutual TLS needs both --tls-cert and --tls-key");
  if (!ca && !cert) return args.switch("tls");
  return given({ ca, cert, key, passphrase: key && Deno.env.get(PASSPHRASE_VARIABLE) });
}

async function saslOptions(args: Arguments): Promise<PasswordSasl | undefined> {
  const mechanism = args.string("sasl") as PasswordSasl["mechanism"] | undefined;
  const username = args.string("sasl-username");
  const inFile = await readFileOf(args, "sasl-password-file");
  if (!mechanism) {
    if (username === undefined && inFile === undefined) return undefined;
    throw new UsageError(`Say how to log in: --sasl ${PASSWORD_MECHANISMS.join("|")}`);
  }
  const password = inFile?.replace(/[\r\n]+$/, "") ?? Deno.env.get(PASSWORD_VARIABLE);
  if (!username) throw new UsageError("--sasl needs --sasl-username");
  if (!password) {
    throw new UsageError(
      `--sasl needs a password, in ${PASSWORD_VARIABLE} or --sasl-password-file`,
    );
  }
  return { mechanism, username, password };
}

export async function readFileOf(args: Arguments, flag: string): Promise<string | undefined> {
  const path = args.string(flag);
  if (path === undefined) return undefined;
  try {
    const text = (await Array.fromAsync(readText(userPath(path)))).join("");
    if (text.trim() === "") throw new Error(`${path} is empty`);
    return text;
  } catch (cause) {
    throw new UsageError(`Cannot read --${flag}: ${messageOf(cause)}`, { cause });
  }
}

function given<T extends object>(options: T): Partial<T> {
  const entries = Object.entries(options).filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries) as Partial<T>;
}
