import { userPath } from "../src/cli/paths.ts";
import { startCluster } from "./kafka/cluster.ts";
import { KAFKA_VERSION } from "./kafka/java.ts";
import { onInterrupt, runTask } from "./task.ts";

await runTask("kafka", {
  usage: "[options]",
  description: `Runs Apache Kafka ${KAFKA_VERSION} on the loopback interface until it is ` +
    "interrupted, and prints its address. It needs Java 17 or later, and Maven for the first run. " +
    "DOCL_KAFKA_VERSION chooses another release.",
  flags: {
    port: { value: "PORT", help: "The first broker's port, or 0 for any (default: 9092)" },
    nodes: { value: "N", help: "How many brokers, on consecutive ports (default: 1)" },
    data: { value: "DIR", help: "Keep topics here from run to run (default: discard them)" },
  },
  examples: [
    { command: "deno task kafka", does: "One broker on 127.0.0.1:9092" },
    {
      command: "deno task kafka --nodes 3 --data ./kafka-data",
      does: "Three that keep their data",
    },
  ],
  async run(args) {
    const folder = args.string("data");
    const options = {
      port: (args.number("port", { min: 0, max: 65535, integer: true }) ?? 9092) || undefined,
      size: args.number("nodes", { min: 1, max: 9, integer: true }),
      folder: folder && userPath(folder),
    };
    const interrupted = Promise.withResolvers<undefined>();
    onInterrupt(() => interrupted.resolve(undefined));

    await using cluster = await startCluster(options);
    console.log(cluster.brokers.join());
    console.error(`Kafka ${KAFKA_VERSION} is ready. Ctrl-C stops it.`);
    console.error(`Its log: ${cluster.nodes[0].logFile}`);

    const deaths = cluster.nodes.map((node) => node.ended().then(() => node));
    const dead = await Promise.race([interrupted.promise, ...deaths]);
    if (dead) throw new Error(`Broker ${dead.id} stopped. ${await dead.endOfLog()}`);
    return 0;
  },
});
