import { join } from "node:path";
import { LocalBroker, type Settings } from "./broker.ts";
import { installKafka } from "./java.ts";

export const LOOPBACK = "127.0.0.1";

/** Any 16 bytes in base64 will do. A fixed id lets a folder be used again. */
const CLUSTER_ID = "ZG9jbC1sb2NhbC1rYWZrYQ";

export interface ClusterOptions {
  /** How many brokers. Default 1. */
  size?: number;
  /** How many of them, from the first, are also controllers. Default: all. */
  controllers?: number;
  /** The first broker's port; the others follow it. Default: free ports. */
  port?: number;
  /** Where the data is kept from run to run. Default: a temporary folder, removed at the end. */
  folder?: string;
  /** Settings that win over the defaults. */
  settings?: Settings;
  /** Listeners beside the plain one: each one's name, and its security protocol. */
  listeners?: Record<string, "SSL" | "SASL_SSL" | "SASL_PLAINTEXT">;
  /** More arguments for Kafka's storage formatter, such as `--add-scram`. */
  formatArguments?: string[];
}

export interface LocalCluster extends AsyncDisposable {
  /** Each broker's plain listener, as `host:port`. */
  brokers: string[];
  /** The brokers' addresses on each further listener, by its name. */
  listeners: Record<string, string[]>;
  nodes: LocalBroker[];
  /** Holds the brokers' data and logs. */
  folder: string;
}

/** Starts Apache Kafka on the loopback interface. It ends when disposed, or with this process. */
export async function startCluster(options: ClusterOptions = {}): Promise<LocalCluster> {
  const { size = 1, controllers: voters = size, port, settings, formatArguments = [] } = options;
  await installKafka();

  const protocols = { PLAINTEXT: "PLAINTEXT", ...options.listeners, CONTROLLER: "PLAINTEXT" };
  const names = Object.keys(protocols);
  const free = freePorts(size * names.length);
  const addresses = Object.fromEntries(names.map((name) => [
    name,
    Array.from({ length: size }, (_, index) => {
      const isChosen = name === "PLAINTEXT" && port !== undefined;
      return `${LOOPBACK}:${isChosen ? claimable(port + index) : free.pop()}`;
    }),
  ]));
  const { PLAINTEXT: brokers, CONTROLLER: controllers, ...listeners } = addresses;

  const folder = options.folder ?? await Deno.makeTempDir({ prefix: "docl-kafka-" });
  const nodes = brokers.map((_, i) => new LocalBroker(i + 1, join(folder, `broker-${i + 1}`)));
  const removeData = () => {
    if (!options.folder) Deno.removeSync(folder, { recursive: true });
  };
  const stopAll = () => nodes.map((node) => node.stop(options.folder ? "SIGTERM" : "SIGKILL"));
  const onUnload = () => {
    stopAll();
    try {
      removeData();
    } catch {
      // A dying broker wrote one more file. The folder is a temporary one in any case.
    }
  };
  const dispose = async () => {
    removeEventListener("unload", onUnload);
    await Promise.all(stopAll());
    removeData();
  };
  addEventListener("unload", onUnload);

  try {
    await Promise.all(nodes.map((node, index) => {
      const isVoter = index < voters;
      const urls = names.filter((name) => isVoter || name !== "CONTROLLER")
        .map((name) => `${name}://${addresses[name][index]}`);
      return node.prepare({
        ...defaultSettings(size),
        "process.roles": isVoter ? "broker,controller" : "broker",
        "listeners": urls.join(),
        "advertised.listeners": urls.join(),
        "listener.security.protocol.map": Object.entries(protocols).map((p) => p.join(":")).join(),
        "controller.quorum.voters": controllers.slice(0, voters).map((each, i) =>
          `${i + 1}@${each}`
        ).join(),
        ...settings,
      }, ["--cluster-id", CLUSTER_ID, ...formatArguments]);
    }));
    await Promise.all(nodes.map((node) => node.start()));
  } catch (error) {
    await dispose();
    throw error;
  }
  return { brokers, listeners, nodes, folder, [Symbol.asyncDispose]: dispose };
}

function defaultSettings(size: number): Settings {
  const replicas = Math.min(size, 3);
  const inSync = replicas === 3 ? 2 : 1;
  return {
    "controller.listener.names": "CONTROLLER",
    "inter.broker.listener.name": "PLAINTEXT",
    "default.replication.factor": replicas,
    "min.insync.replicas": inSync,
    "offsets.topic.replication.factor": replicas,
    "transaction.state.log.replication.factor": replicas,
    "transaction.state.log.min.isr": inSync,
    // On a busy machine, the other controllers can take longer than the default minute to start.
    "initial.broker.registration.timeout.ms": 300_000,
    // A mistyped topic should be an error here, as it is on most production clusters.
    "auto.create.topics.enable": false,
    // The rest keeps a broker small and quick to answer.
    "offsets.topic.num.partitions": replicas,
    "transaction.state.log.num.partitions": replicas,
    "group.initial.rebalance.delay.ms": 0,
    "group.min.session.timeout.ms": 1000,
    "num.network.threads": 2,
    "num.io.threads": 4,
    "background.threads": 2,
    "log.cleaner.dedupe.buffer.size": 8 * 2 ** 20,
    "log.index.size.max.bytes": 2 ** 20,
  };
}

/**
 * Ports that nothing listens on. They lie below the range that outgoing connections draw from, so
 * none is taken while its broker is starting or down.
 */
export function freePorts(count: number): number[] {
  const ports = new Set<number>();
  while (ports.size < count) {
    const port = 20_000 + Math.floor(Math.random() * 12_000);
    if (isFree(port)) ports.add(port);
  }
  return [...ports];
}

function claimable(port: number): number {
  if (isFree(port)) return port;
  throw new Error(`Cannot start Kafka: port ${port} is in use. Choose another with --port.`);
}

function isFree(port: number): boolean {
  try {
    Deno.listen({ hostname: LOOPBACK, port }).close();
    return true;
  } catch (error) {
    if (error instanceof Deno.errors.AddrInUse) return false;
    throw error;
  }
}
