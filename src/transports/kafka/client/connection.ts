import type {
  Admin,
  Cluster,
  Kafka,
  LogEntry,
  RetryOptions,
  SASLOptions,
} from "../../../deps/kafkajs.ts";
import { UsageError } from "../../../errors.ts";
import type { Logger } from "../../../log.ts";
import { explain } from "./diagnose.ts";
import { loadKafkaJS } from "./load.ts";
import { oauthMechanism } from "./oauth.ts";
import { type ConnectionOptions, connectionSchema } from "./options.ts";

export { type ConnectionOptions, connectionSchema };

/** Told when a broker's quota holds a connection's requests, and for how long. */
export type ThrottleListener = (ms: number) => void;

/** KafkaJS's own first back-off is 300 ms, which a routine retry between transactions would pay. */
const RETRY: RetryOptions = { initialRetryTime: 20, maxRetryTime: 1000, retries: 8 };

const CONNECTION_TIMEOUT_MS = 3000;

/** The only fields of KafkaJS's log entries that are passed on: others can hold protocol bytes. */
const LOGGED_FIELDS = [
  "broker",
  "error",
  "groupId",
  "topic",
  "partition",
  "retryCount",
  "throttleMs",
];

/**
 * A KafkaJS client, with the workarounds and codecs in place. It does not connect. Producers and
 * consumers made from one client share a cache of committed offsets, so give each its own.
 */
export function createClient(
  options: ConnectionOptions,
  logger?: Logger,
  onThrottle?: ThrottleListener,
): Promise<Kafka> {
  return newClient(options, { logger, retry: RETRY, onThrottle });
}

/** KafkaJS's connections and metadata, for requests of one's own. It does not connect. */
export async function createCluster(options: ConnectionOptions, logger?: Logger): Promise<Cluster> {
  const { PartitionAssigners } = await loadKafkaJS();
  let cluster!: Cluster;
  // An assigner is how KafkaJS hands out its cluster. The consumer itself never runs.
  (await createClient(options, logger)).consumer({
    groupId: "unused",
    allowAutoTopicCreation: false,
    // So that listed offsets reach past open transactions. Fetches name their own isolation.
    readUncommitted: true,
    partitionAssigners: [(context) => {
      cluster = context.cluster;
      return PartitionAssigners.roundRobin(context);
    }],
  });
  return cluster;
}

async function newClient(
  options: ConnectionOptions,
  { logger, retry, onThrottle }: {
    logger?: Logger;
    retry: RetryOptions;
    onThrottle?: ThrottleListener;
  },
): Promise<Kafka> {
  const checked = connectionSchema.safeParse(options);
  if (!checked.success) {
    const problems = checked.error.issues.map(({ path, message }) =>
      `${path.join(".")}: ${message}`
    );
    throw new UsageError(`Cannot connect to Kafka: ${problems.join("; ")}`);
  }
  const { brokers, sasl, clientId, connectionTimeoutMs, requestTimeoutMs } = checked.data;
  const { Kafka, logLevel } = await loadKafkaJS();
  const { socketFactory } = await import("./sockets.ts");

  // KafkaJS reports every retry as an error. Those that matter also reach the caller as rejections.
  const log = ({ level, namespace, log }: LogEntry) => {
    if (level > logLevel.INFO) return;
    if ("throttleMs" in log) onThrottle?.(log.throttleMs);
    const fields = LOGGED_FIELDS.filter((name) => name in log).map((
      name,
    ) => [name, `${log[name]}`]);
    logger?.debug(`KafkaJS ${namespace}: ${log.message}`, Object.fromEntries(fields));
  };
  return new Kafka({
    brokers,
    sasl: sasl?.mechanism === "oauthbearer" ? oauthMechanism(sasl) : sasl as SASLOptions,
    clientId: clientId ?? "docl",
    connectionTimeout: connectionTimeoutMs ?? CONNECTION_TIMEOUT_MS,
    requestTimeout: requestTimeoutMs,
    retry,
    socketFactory: socketFactory(checked.data),
    logLevel: logger ? logLevel.INFO : logLevel.NOTHING,
    logCreator: () => log,
  });
}

/**
 * A connected admin client. The brokers are first tried all at once and without retries, so a wrong
 * address, certificate or password is reported within seconds, as a `KafkaError`.
 */
export async function connectAdmin(
  options: ConnectionOptions,
  logger?: Logger,
): Promise<Admin & AsyncDisposable> {
  const admin = (await createClient(options, logger)).admin();
  try {
    await Promise.any(options.brokers.map((broker) => tryBroker(broker, options, logger)));
    await admin.connect();
  } catch (error) {
    throw explain(error, options, { isFirstContact: true });
  }
  return Object.assign(admin, { [Symbol.asyncDispose]: () => admin.disconnect() });
}

async function tryBroker(broker: string, options: ConnectionOptions, logger?: Logger) {
  const alone = { ...options, brokers: [broker] };
  const admin = (await newClient(alone, { logger, retry: { retries: 0 } })).admin();
  try {
    await admin.connect();
    // A listener that wants SASL accepts a client without it, until its first real request.
    await admin.describeCluster();
  } finally {
    await admin.disconnect();
  }
}
