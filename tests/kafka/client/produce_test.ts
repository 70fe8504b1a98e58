import assert from "node:assert/strict";
import { connectAdmin } from "../../../src/transports/kafka/client/connection.ts";
import { keyPartitioner, partitionCount } from "../../../src/transports/kafka/client/topics.ts";
import { runKafkaTool } from "../../../tools/kafka/java.ts";
import { describe, it } from "../../support/bdd.ts";
import { testBroker, uniqueName } from "../../support/broker.ts";
import { newTopic, produce, readUntil } from "./support.ts";

const to = ({ brokers }, topic) => ["--brokers", brokers.join(), "--to", topic];
const jsonLines = (messages) => messages.map((message) => JSON.stringify(message)).join("\n");

async function partitionsOf(connection, topic) {
  await using admin = await connectAdmin(connection);
  return await partitionCount(admin, topic);
}

describe("docl produce", () => {
  it("creates the topic, and keeps each document in one partition and in order", async () => {
    const connection = await testBroker();
    const topic = uniqueName("produced");
    const messages = Array.from({ length: 3000 }, (_, i) => ({
      docId: i % 2 ? i % 40 : `doc-${i % 40}`,
      text: `Sentence ${i} comes from Tromsø. ${"Snow fell. ".repeat(40)}`,
    }));
    const result = await produce(["-", ...to(connection, topic), "--partitions", "4"], {
      input: jsonLines(messages),
    });
    assert.deepEqual(result, { code: 0, lines: [`Sent 3,000 messages to ${topic}`] });
    assert.equal(await partitionsOf(connection, topic), 4);

    const records = await readUntil(connection, topic, (all) => all.length === messages.length);
    assert.equal(new Set(records.map(({ partition }) => partition)).size, 4);
    for (const [key, its] of Map.groupBy(records, ({ key }) => key)) {
      assert.equal(new Set(its.map(({ partition }) => partition)).size, 1);
      const sent = messages.filter(({ docId }) => String(docId) === key);
      assert.equal(its.map(({ value }) => value).join("\n"), jsonLines(sent));
    }
  });

  it("names each line that it leaves out, sends the rest, and exits with 1", async () => {
    const connection = await testBroker();
    const topic = await newTopic(connection, { config: { "max.message.bytes": "2000" } });
    const message = (id, body) => JSON.stringify({ article: { id }, body });
    const good = Array.from({ length: 6 }, (_, i) => message(`a${i}`, "Rain. ".repeat(100)));
    const input = [good[0], '{"article": ', '{"body": "No id."}', message("big", "x".repeat(3000))]
      .concat(good.slice(1)).join("\n");
    const fields = ["--id-field", "article.id", "--text-field", "body", "--partitions", "2"];
    const { code, lines } = await produce(["-", ...to(connection, topic), ...fields], { input });

    assert.equal(code, 1);
    assert.equal(lines.length, 5);
    assert.match(lines[0], /exists, and keeps its 1 partition$/);
    assert.match(lines[1], /standard input:2: .*JSON/);
    assert.match(lines[2], /standard input:3: there is no "article.id"/);
    assert.match(lines[3], /standard input:4: .* above the topic's max.message.bytes/);
    assert.equal(lines[4], `Sent 6 messages to ${topic}, and left out 3`);
    const records = await readUntil(connection, topic, (all) => all.at(-1).key === "a5");
    assert.deepEqual(records.map(({ value }) => value), good);
  });

  it("creates no topic for a file that is missing", async () => {
    const connection = await testBroker();
    const topic = uniqueName("never");
    const { code, lines } = await produce(["no-such-file.jsonl", ...to(connection, topic)]);
    assert.notEqual(code, 0);
    assert.match(lines.join(), /no-such-file\.jsonl/);
    assert.equal(await partitionsOf(connection, topic), undefined);
  });

  it("exits with 2 when it is not told where to send", async () => {
    assert.equal((await produce(["-", "--to", "news"])).code, 2);
    const { code, lines } = await produce(["-", "--to", "news", "--brokers", "no-port"]);
    assert.equal(code, 2);
    assert.match(lines[0], /expected HOST:PORT/);
  });

  it("gives a key the partition that Kafka's Java producer does", async () => {
    const connection = await testBroker();
    const topic = await newTopic(connection, { partitions: 5 });
    const keys = Array.from({ length: 60 }, (_, i) => `${"né🙂".repeat(i % 4)}${i ** 3}`);
    await runKafkaTool("org.apache.kafka.tools.ConsoleProducer", {
      args: [
        ...["--bootstrap-server", connection.brokers.join(), "--topic", topic],
        ...["--reader-property", "parse.key=true"],
      ],
      input: keys.map((key) => `${key}\ttext`).join("\n"),
    });
    const partitionOf = await keyPartitioner(5);
    const records = await readUntil(connection, topic, (all) => all.length === keys.length);
    for (const { key, partition } of records) assert.equal(partitionOf(key), partition, key);
  });
});
