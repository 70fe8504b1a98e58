import { UsageError } from "../../errors.ts";
import { listTransport } from "../../stream/iterable.ts";
import { isLive, type PrintingTransport, readingTransport } from "../../transports/file.ts";
import type { KafkaOptions } from "../../transports/kafka/options.ts";
import { isKafkaTransport, kafka, type KafkaTransport } from "../../transports/kafka/transport.ts";
import type { EventOptions } from "../../stream/settings.ts";
import type { Transport } from "../../stream/transport.ts";
import { variableOf } from "../arguments.ts";
import type { Arguments } from "../command.ts";
import { fileOptions } from "../file_flags.ts";
import { connectionOptions } from "../kafka_flags.ts";
import { userPath } from "../paths.ts";
import { Progress } from "../progress.ts";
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
  { definition, options, cleanup }: {
    definition: Definition;
    options: EventOptions;
    cleanup: DisposableStack;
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

  const publish = printingSink(args, { options, input: name, cleanup });
  if (name === undefined) {
    const lines = (await (await fetch(SAMPLE_NEWS)).text()).trim().split("\n");
    return { kind: "sample", transport: listTransport(lines, publish) };
  }
  const path = userPath(name);
  if (isLive(path)) {
    return { kind: "pipe", transport: readingTransport(path, publish, fileOptions(args)) };
  }
  const stats = await Deno.stat(path).catch(() => undefined);
  const total = stats?.isFile ? stats.size : undefined;
  const progress = cleanup.use(new Progress("Tagging", { total }));
  const reading = { ...fileOptions(args), onBytes: (count: number) => progress.advance(count) };
  return { kind: "file", transport: readingTransport(path, publish, reading) };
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
