import { UsageError } from "../../errors.ts";
import { fileName } from "../../files/file_error.ts";
import { listTransport } from "../../stream/iterable.ts";
import { isLive, type PrintingTransport, readingTransport } from "../../transports/file.ts";
import type { KafkaOptions } from "../../transports/kafka/options.ts";
import { isKafkaTransport, kafka, type KafkaTransport } from "../../transports/kafka/transport.ts";
import type { EventOptions } from "../../stream/settings.ts";
import type { Transport } from "../../stream/transport.ts";
import { variableOf } from "../arguments.ts";
import type { Arguments, Flag } from "../command.ts";
import { fileOptions } from "../file_flags.ts";
import { connectionOptions } from "../kafka_flags.ts";
import { userPath } from "../paths.ts";
import { Progress } from "../progress.ts";
import { isOutputFile } from "../same_file.ts";
import type { ReadPath } from "./dead_letter_file.ts";
import type { Definition } from "./definition.ts";
import { overlay, TOPIC_FLAGS, topicOptions } from "./flags.ts";
import { printingSink } from "./printing.ts";

const SAMPLE_NEWS = new URL("../../../fixtures/news.jsonl", import.meta.url);

export interface Source {
  kind: "kafka" | "file" | "pipe" | "sample" | "defined";
  transport: Transport;
}

/** The transport that flags, then variables, then the definition ask for. */
export async function openSource(
  args: Arguments,
  { definition, options, cleanup, flags }: {
    definition: Definition;
    options: EventOptions;
    cleanup: DisposableStack;
    flags: Record<string, Flag>;
  },
): Promise<Source> {
  const defined = isKafkaTransport(definition.transport) ? definition.transport : undefined;
  const input = args.string("input");
  const kafkaFlag = ["brokers", ...Object.keys(TOPIC_FLAGS)]
    .find((flag) => isOnCommandLine(args, flag));
  if (kafkaFlag && isOnCommandLine(args, "input")) {
    throw new UsageError(
      `--input reads a file and --${kafkaFlag} is for Kafka; \`docl produce\` feeds a topic`,
    );
  }
  if (kafkaFlag || (input === undefined && (defined || args.string("from") !== undefined))) {
    return { kind: "kafka", transport: await kafkaTransport(args, defined) };
  }
  const name = input ?? (definition.transport as PrintingTransport | undefined)?.printedPath;
  if (name === undefined && definition.transport) {
    return { kind: "defined", transport: definition.transport };
  }

  const inputs = readPaths(args, flags);
  if (name !== undefined) inputs.unshift({ name: "the input", path: name });
  const publish = await printingSink(args, { options, inputs, cleanup });
  if (name === undefined) {
    const lines = (await (await fetch(SAMPLE_NEWS)).text()).trim().split("\n");
    return { kind: "sample", transport: listTransport(lines, publish) };
  }
  const path = userPath(name);
  if (isOutputFile(path)) {
    throw new UsageError(`the output goes to ${fileName(name)}, which is the input`);
  }
  if (isLive(path)) {
    return { kind: "pipe", transport: readingTransport(path, publish, fileOptions(args)) };
  }
  const stats = await Deno.stat(path).catch(() => undefined);
  const total = stats?.isFile ? stats.size : undefined;
  const progress = cleanup.use(new Progress("Tagging", { total }));
  const onBytes = (count: number) => progress.advance(count);
  const reading = { ...fileOptions(args), onBytes, skip: isOutputFile };
  return { kind: "file", transport: readingTransport(path, publish, reading) };
}

/** The definition, and the files and folders that flags name to be read. */
function readPaths(args: Arguments, flags: Record<string, Flag>): ReadPath[] {
  const named = Object.keys(flags)
    .filter((flag) => flag !== "dead-letter" && /FILE|DIR/.test(flags[flag].value ?? ""))
    .flatMap((flag) => args.strings(flag).map((path) => ({ name: `--${flag}`, path })));
  return [...args.positionals.map((path) => ({ name: "the definition", path })), ...named];
}

function isOnCommandLine(args: Arguments, flag: string): boolean {
  const value = args.string(flag);
  return value !== undefined && value !== Deno.env.get(variableOf(flag));
}

async function kafkaTransport(args: Arguments, defined?: KafkaTransport): Promise<Transport> {
  const options = overlay({}, {
    ...await connectionOptions(args),
    ...topicOptions(args),
  }) as KafkaOptions;
  if (defined) return defined.withOptions(options);
  const absent = (["brokers", "from", "to"] as const).filter((name) => !options[name]);
  if (absent.length > 0) {
    throw new UsageError(
      `Kafka to Kafka also needs ${
        new Intl.ListFormat("en-GB").format(absent.map((name) => `--${name}`))
      }`,
    );
  }
  return kafka(options);
}
