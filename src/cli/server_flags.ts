import { UsageError } from "../errors.ts";
import { readLines } from "../files/lines.ts";
import type { Logger } from "../log.ts";
import { parseAddress } from "../server/address.ts";
import { Guards } from "../server/guards.ts";
import type { ServerOptions } from "../server/server.ts";
import type { Arguments, Flag } from "./command.ts";
import { userPath } from "./paths.ts";

// A secret has no flag, because any user of the machine can list a process's arguments.
const TOKEN_VARIABLE = "DOCL_TOKEN";

export function serverFlags(port: number): Record<string, Flag> {
  return {
    listen: { value: "[HOST:]PORT", help: `Where to listen (default: 127.0.0.1:${port})` },
    "token-file": {
      value: "FILE",
      help: `Holds a token that clients must send; or set ${TOKEN_VARIABLE}`,
    },
    "allow-anonymous": { help: "Listen beyond this machine with no token, open to anyone" },
    "allow-host": {
      value: "NAME,…",
      help: "Host names to answer to, besides localhost and IP addresses",
    },
  };
}

/** Checked at once, so that a mistake is reported before a model is loaded. */
export async function serverOptions(
  args: Arguments,
  { port, logger }: { port: number; logger: Logger },
): Promise<ServerOptions> {
  const listen = args.string("listen") ?? port;
  const options = {
    listen,
    logger,
    hosts: args.list("allow-host"),
    token: await tokenOf(args),
    allowAnonymous: args.switch("allow-anonymous"),
  };
  new Guards(parseAddress(listen).hostname, options);
  return options;
}

/** An empty token is refused: it is most likely a secret that failed to load. */
async function tokenOf(args: Arguments): Promise<string | undefined> {
  const path = args.string("token-file");
  const token = path === undefined
    ? Deno.env.get(TOKEN_VARIABLE)
    : (await Array.fromAsync(readLines(userPath(path)), ({ text }) => text)).join("\n");
  if (token?.trim() === "") {
    throw new UsageError(`${path ?? TOKEN_VARIABLE} is empty: it has no token`);
  }
  return token?.trim();
}
