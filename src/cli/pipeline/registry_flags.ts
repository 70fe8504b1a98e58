import { OUTPUT_FORMATS, type OutputFormat } from "../../events/registry_options.ts";
import { UsageError } from "../../errors.ts";
import type { Arguments, Flag } from "../command.ts";
import { readFileOf } from "../kafka_flags.ts";
import type { Definition } from "./definition.ts";
import { overlay } from "./flags.ts";

// Secrets have no flag, because any user of the machine can list a process's arguments.
const SECRETS = {
  password: "DOCL_SCHEMA_REGISTRY_PASSWORD",
  token: "DOCL_SCHEMA_REGISTRY_TOKEN",
};

export const REGISTRY_FLAGS: Record<string, Flag> = {
  "schema-registry": { value: "URL", help: "Read Avro, Protobuf and JSON Schema through this" },
  "schema-registry-username": { value: "NAME", help: "The user or API key to log in with" },
  "schema-registry-password-file": { value: "FILE", help: `Or set ${SECRETS.password}` },
  "schema-registry-token-file": {
    value: "FILE",
    help: `Read for each request; or set ${SECRETS.token}`,
  },
  "schema-registry-headers": { value: "NAME=VALUE,…", help: "More headers for each request" },
  "schema-registry-ca": { value: "FILE", help: "Authorities to trust, in PEM" },
  "output-format": {
    value: "NAME",
    choices: OUTPUT_FORMATS,
    help: "Write events to Kafka as json (default) or avro",
  },
};

type RegistryOptions = Pick<Definition, "schemaRegistry" | "outputFormat">;

export async function registryOptions(
  args: Arguments,
  base: RegistryOptions,
): Promise<RegistryOptions> {
  const outputFormat = args.string("output-format") as OutputFormat ?? base.outputFormat;
  const url = args.string("schema-registry") ?? base.schemaRegistry?.url;
  if (url === undefined) {
    const stray = Object.keys(REGISTRY_FLAGS).find((flag) =>
      /^schema/.test(flag) && args.string(flag)
    );
    if (stray) throw new UsageError(`--${stray} needs --schema-registry URL`);
    return { outputFormat };
  }
  const secret = async (name: keyof typeof SECRETS) =>
    (await readFileOf(args, `schema-registry-${name}-file`))?.replace(/[\r\n]+$/, "") ??
      (Deno.env.get(SECRETS[name]) || undefined);
  const token = await secret("token");
  const schemaRegistry = overlay(base.schemaRegistry, {
    url,
    username: args.string("schema-registry-username"),
    password: await secret("password"),
    // A file is read now, so that a wrong path shows at once, and again in case it is renewed.
    token: token && args.string("schema-registry-token-file")
      ? async () => (await secret("token"))!
      : token,
    headers: headersOf(args),
    allowCleartextLogin: args.switch("allow-cleartext-login"),
    ca: await readFileOf(args, "schema-registry-ca"),
  });
  return { schemaRegistry, outputFormat };
}

function headersOf(args: Arguments): Record<string, string> | undefined {
  const pairs = args.list("schema-registry-headers")?.map((pair) => pair.split(/\s*=\s*(.*)/, 2));
  if (pairs?.some((pair) => pair.length < 2)) {
    throw new UsageError("--schema-registry-headers takes NAME=VALUE, with commas between them");
  }
  return pairs && Object.fromEntries(pairs);
}
