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
  "schema-registry-token-file": { value: "FILE", help: `Or set ${SECRETS.token}` },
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
  const schemaRegistry = overlay(base.schemaRegistry, {
    url,
    username: args.string("schema-registry-username"),
    password: await secret("password"),
    token: await secret("token"),
    ca: await readFileOf(args, "schema-registry-ca"),
  });
  return { schemaRegistry, outputFormat };
}
