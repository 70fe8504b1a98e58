import { connectAdmin, createClient } from "../../../src/transports/kafka/client/connection.ts";
import { ensureTopic } from "../../../src/transports/kafka/client/topics.ts";
import { uniqueName } from "../../support/broker.ts";

export async function newTopic(connection, settings = {}) {
  await using admin = await connectAdmin(connection);
  const topic = uniqueName("client");
  await ensureTopic(admin, topic, { partitions: 1, ...settings });
  return topic;
}

/** Reads a topic from its start with docl's client, until `isEnough` says so. */
export async function readUntil(connection, topic, isEnough) {
  const client = await createClient(connection);
  const consumer = client.consumer({ groupId: uniqueName("reader"), maxWaitTimeInMs: 50 });
  const { promise, resolve, reject } = Promise.withResolvers();
  const records = [];
  consumer.on(consumer.events.CRASH, ({ payload }) => payload.restart || reject(payload.error));
  await consumer.connect();
  try {
    await consumer.subscribe({ topic, fromBeginning: true });
    await consumer.run({
      eachMessage({ partition, message }) {
        records.push({ partition, key: message.key?.toString(), value: message.value?.toString() });
        if (isEnough(records)) resolve(records);
        return Promise.resolve();
      },
    });
    return await promise;
  } finally {
    await consumer.disconnect();
  }
}

/** Runs a program in a Deno of its own, where KafkaJS is as published, and parses what it prints. */
export async function withPlainKafkaJS(program) {
  const kafkajs = new URL("../../../src/deps/kafkajs.ts", import.meta.url);
  const imports = `import { kafkajs } from "${kafkajs}";
    import { setTimeout as sleep } from "node:timers/promises";`;
  const { stdout, stderr, success } = await new Deno.Command(Deno.execPath(), {
    args: ["eval", `${imports}\n${program}\nDeno.exit(0);`],
  }).output();
  const decoder = new TextDecoder();
  if (!success) throw new Error(decoder.decode(stderr));
  return JSON.parse(decoder.decode(stdout));
}

/** Runs `docl produce` as a user would, with `input` on standard input. */
export async function produce(args, { input = "", env = {} } = {}) {
  const main = import.meta.resolve("../../../src/cli/main.ts");
  const child = new Deno.Command(Deno.execPath(), {
    args: [
      "run",
      "--quiet",
      "--allow-net",
      "--allow-env",
      "--allow-read",
      main,
      "produce",
      ...args,
    ],
    env,
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  // It may have given up before reading anything.
  const fed = new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const [{ code, stderr }] = await Promise.all([child.output(), fed]);
  return { code, lines: new TextDecoder().decode(stderr).trimEnd().split("\n") };
}
