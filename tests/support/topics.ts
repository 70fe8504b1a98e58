import { connectAdmin, createClient } from "../../src/transports/kafka/client/connection.ts";
import { ensureTopic, keyPartitioner } from "../../src/transports/kafka/client/topics.ts";
import { LogReader } from "../../src/transports/kafka/log_reader.ts";
import { kafka } from "../../src/transports/kafka/transport.ts";
import { createLogger, silentLogger } from "../../src/log.ts";
import { Metrics } from "../../src/stream/metrics.ts";
import { testBroker, uniqueName } from "./broker.ts";
import { eventually, runFake } from "./stream.ts";

/** An input topic of its own, and what a test needs to run pipelines on it. */
export async function newsTopics({ partitions = 1, config = {}, brokers } = {}) {
  brokers ??= (await testBroker()).brokers;
  const name = uniqueName("t");
  const names = {
    from: `${name}-news`,
    to: `${name}-events`,
    deadLetter: `${name}-dead`,
    stateTopic: `${name}-state`,
    group: name,
  };
  const admin = await connectAdmin({ brokers });
  await ensureTopic(admin, names.from, { partitions, config });
  const partitionOf = await keyPartitioner(partitions);
  const [producers, runs] = [[], []];
  async function newProducer(options = {}) {
    const createPartitioner = () => ({ message }) => message.partition ?? 0;
    producers.push((await createClient({ brokers })).producer({ createPartitioner, ...options }));
    await producers.at(-1).connect();
    return producers.at(-1);
  }
  let producer = await newProducer();

  async function remove(topic) {
    await admin.deleteTopics({ topics: [topic] });
    await eventually(async () => !(await admin.listTopics()).includes(topic));
  }

  /** All committed records of a topic. */
  async function read(topic) {
    const records = [];
    for (const { partition } of await admin.fetchTopicOffsets(topic)) {
      const reader = await LogReader.create({ brokers }, { partition, logger: silentLogger });
      try {
        await reader.connect([topic]);
        for (let { start: offset, end } = await reader.range(topic); offset < end;) {
          const fetched = await reader.fetch(topic, offset);
          records.push(...fetched.records.map((record) => ({ ...record, partition })));
          [offset, end] = [fetched.next, Math.min(end, fetched.stableEnd)];
        }
      } finally {
        await reader.disconnect();
      }
    }
    return records;
  }
  const readJson = async (topic) => (await read(topic)).map(({ value }) => JSON.parse(`${value}`));

  async function sendRaw(records, topic = names.from, options = {}) {
    const byPartition = Map.groupBy(
      records,
      ({ key, partition }) => partition ?? (key && topic === names.from ? partitionOf(key) : 0),
    );
    for (const [partition, some] of byPartition) {
      const messages = some.map((record) => ({ ...record, partition }));
      await producer.send({ topic, messages, ...options });
    }
  }

  /** Starts a pipeline on the fake tagger. `options` are the transport's, `others` the run's. */
  function start(options = {}, others = {}) {
    const logs = [];
    const write = (line) => logs.push(JSON.parse(line));
    const stopper = new AbortController();
    const metrics = new Metrics();
    const transport = kafka({
      brokers,
      ...names,
      sessionTimeoutMs: 6000,
      commitIntervalMs: 10,
      ...options,
    });
    const logger = createLogger({ format: "json", write });
    const done = runFake(transport, { signal: stopper.signal, logger, metrics, ...others });
    let failure;
    done.catch((error) => failure = error);
    const run = {
      logs,
      metrics,
      done,
      /** Waits for a state of the metrics, or rejects with the run. */
      until: (check) => eventually(() => failure ? Promise.reject(failure) : check(metrics)),
      /** Resolves to the first warning of a wait that has these fields. */
      waitsFor: (fields) =>
        run.until(() =>
          logs.find((line) =>
            line.level === "warn" && line.message.startsWith("Waiting for") &&
            Object.entries(fields).every(([name, value]) => line[name] === value)
          )
        ),
      open: () => [...metrics.channels].reduce((sum, { open }) => sum + open, 0),
      stop() {
        stopper.abort();
        return done;
      },
    };
    runs.push(run);
    return run;
  }

  return {
    ...names,
    brokers,
    admin,
    read,
    sendRaw,
    start,
    remove,
    async recreate(topic) {
      await remove(topic);
      await ensureTopic(admin, topic, { partitions, config });
    },
    /** Gives the input more partitions. */
    async grow(count) {
      await admin.createPartitions({ topicPartitions: [{ topic: names.from, count }] });
      await eventually(() =>
        admin.fetchTopicOffsets(names.from).then(({ length }) => length === count, () => false)
      );
      // The old one would not know of them for minutes.
      producer = await newProducer();
    },
    /** Another producer's transaction, left open after these records. */
    async openTransaction(topic, messages) {
      const other = await newProducer({ transactionalId: uniqueName("other") });
      const transaction = await other.transaction();
      await transaction.send({ topic, messages });
      return transaction;
    },
    send: (...messages) =>
      sendRaw(messages.map((message) => ({ key: message.docId, value: JSON.stringify(message) }))),
    drain: (options = {}, others = {}) => start({ ...options, drain: true }, others).done,
    events: () => readJson(names.to),
    deadLetters: () => readJson(names.deadLetter),
    committed: async () =>
      (await admin.fetchOffsets({ groupId: names.group, topics: [names.from] }))[0].partitions
        .toSorted((a, b) => a.partition - b.partition).map(({ offset }) => Number(offset)),
    async [Symbol.asyncDispose]() {
      await Promise.allSettled(runs.map((run) => run.stop()));
      await Promise.all([...producers, admin].map((client) => client.disconnect()));
    },
  };
}
