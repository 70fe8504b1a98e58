import { UsageError } from "../../errors.ts";
import { type FileMessage, readMessages } from "../../files/messages.ts";
import { type KeyedRecord, KeyedWriter } from "../../transports/kafka/client/writer.ts";
import { describePosition } from "../../events/dead_letter.ts";
import { USUAL_FIELDS } from "../../events/message.ts";
import { parseRecord } from "../../events/parse_record.ts";
import { counted } from "../../render/wording.ts";
import { checkSettings, type EventSettings, eventSettingsSchema } from "../../stream/settings.ts";
import type { Arguments, Command } from "../command.ts";
import { ARTICLE_FLAGS, readingOptions } from "../event_flags.ts";
import { FILE_FLAGS, fileOptions } from "../file_flags.ts";
import { connectionOptions, KAFKA_FLAGS } from "../kafka_flags.ts";
import { userPath } from "../paths.ts";
import { Progress, report } from "../progress.ts";

const DEFAULT_PARTITIONS = 3;

export default {
  usage: "FILE… --brokers HOST:PORT --to TOPIC [options]",
  description:
    "Feeds messages to a Kafka topic, keyed by document, so that each document stays in " +
    "one partition and in order. It reads the same files as `pipeline --input`; - is standard " +
    "input. A message that cannot be used is named and left out, and the exit code is then 1.",
  flags: {
    "to": { value: "TOPIC", help: "The topic to write to, which is created if it is missing" },
    "partitions": {
      value: "N",
      help: `How many partitions a new topic gets (default: ${DEFAULT_PARTITIONS})`,
    },
    ...ARTICLE_FLAGS,
    "id-field": { value: "PATH", help: "Where a message names its document (default: docId)" },
    "text-field": { value: "PATH", help: "Where it has its text (default: text)" },
    "seq-field": { value: "PATH", help: "Where it has its place in the document (default: seq)" },
    ...FILE_FLAGS,
    ...KAFKA_FLAGS,
  },
  examples: [
    {
      command: "docl produce news.jsonl --brokers localhost:9092 --to news",
      does: "Send a file of messages",
    },
    {
      command: "docl produce articles.csv --brokers localhost:9092 --to news --partitions 12",
      does: "Send a document for each row, to a new topic with twelve partitions",
    },
  ],
  run,
} satisfies Command;

async function run(args: Arguments): Promise<number> {
  const { brokers, ...security } = await connectionOptions(args);
  const topic = args.string("to");
  const partitions = args.number("partitions", { min: 1, integer: true });
  if (args.positionals.length === 0) throw new UsageError("name a file, or - for standard input");
  if (!brokers || !topic) throw new UsageError("produce needs --brokers HOST:PORT and --to TOPIC");
  const options = fileOptions(args);
  const settings = checkSettings(eventSettingsSchema, readingOptions(args), "produce");

  const batches = (async function* () {
    for (const path of args.positionals) yield* readMessages(userPath(path), options);
  })();
  // A file that cannot be read should leave no new topic behind.
  let batch = args.positionals[0] === "-" ? undefined : await batches.next();

  await using writer = await KeyedWriter.open({ brokers, ...security }, {
    topic,
    partitions: partitions ?? DEFAULT_PARTITIONS,
  });
  if (partitions !== undefined && partitions !== writer.partitions) {
    report(`docl: ${topic} exists, and keeps its ${counted(writer.partitions, "partition")}`);
  }

  using progress = new Progress("Sending", { unit: "messages" });
  let [read, sent] = [0, 0];
  try {
    for (batch ??= await batches.next(); !batch.done; batch = await batches.next()) {
      const records = batch.value.flatMap((message) => keyed(message, settings));
      const tooLarge = await writer.write(records);
      for (const message of tooLarge) {
        leaveOut(
          message,
          `its ${message.value.length} bytes are above the topic's max.message.bytes`,
        );
      }
      read += batch.value.length;
      progress.update(sent += records.length - tooLarge.length);
    }
  } finally {
    const leftOut = read > sent ? `, and left out ${read - sent}` : "";
    report(`Sent ${counted(sent, "message")} to ${topic}${leftOut}`);
  }
  return read > sent ? 1 : 0;
}

function keyed(
  message: FileMessage,
  { fields, articles }: EventSettings,
): (FileMessage & KeyedRecord)[] {
  const content = message.problem ?? parseRecord(message, fields, {
    articles: message.isArticle ?? articles,
    fallbackId: fields.id === USUAL_FIELDS.id ? message.fallbackId : undefined,
  });
  if (content !== null && !("reason" in content)) {
    return [{ ...message, key: "retracted" in content ? content.retracted : content.docId }];
  }
  leaveOut(message, content?.reason ?? "a tombstone needs a key, which a file cannot give");
  return [];
}

function leaveOut({ path, line }: FileMessage, reason: string): void {
  report(`docl: ${describePosition({ file: path, line })}: ${reason}`);
}
