import { messageOf, UsageError } from "../../../errors.ts";
import type { ConnectionOptions } from "./options.ts";

export interface Diagnosis {
  /** One sentence or two: the cause, and what to check. */
  message: string;
  /** Whether waiting and starting again with new clients could help. */
  transient: boolean;
}

/** A failure of Kafka's that has been put into plain words. */
export class KafkaError extends Error implements Diagnosis {
  override name = "KafkaError";
  readonly transient: boolean;

  constructor(message: string, options: ErrorOptions & { transient?: boolean } = {}) {
    super(message, options);
    this.transient = options.transient ?? false;
  }
}

interface Moment {
  /** Nothing has worked yet, so the settings are as likely to be at fault as the brokers. */
  isFirstContact?: boolean;
}

/** What KafkaJS adds to its errors. */
interface Failure extends Error {
  type?: string;
  code?: string | number;
  broker?: string;
  errors?: unknown[];
  apiName?: string;
}

/** Protocol errors that waiting does not fix, and what to do about each. */
const LASTING: Record<string, string> = {
  TOPIC_AUTHORIZATION_FAILED: "Kafka refused access to a topic. Check this user's topic ACLs.",
  GROUP_AUTHORIZATION_FAILED: "Kafka refused access to the consumer group. Check this user's ACLs.",
  CLUSTER_AUTHORIZATION_FAILED: "Kafka refused a cluster operation. Check this user's ACLs.",
  TRANSACTIONAL_ID_AUTHORIZATION_FAILED: "Kafka refused the transactional id. Grant Write and " +
    "Describe on it, or use --delivery at-least-once.",
  INVALID_TOPIC_EXCEPTION: "Kafka refused a topic's name. It may have up to 249 letters, digits, " +
    "dots, dashes and underscores.",
  INVALID_GROUP_ID: "Kafka refused the consumer group's name.",
  INCONSISTENT_GROUP_PROTOCOL: "Another kind of program uses this consumer group. Choose another.",
  INVALID_SESSION_TIMEOUT: "The session timeout is outside the brokers' " +
    "group.min.session.timeout.ms and group.max.session.timeout.ms.",
  INVALID_TRANSACTION_TIMEOUT: "The transaction timeout is above the brokers' " +
    "transaction.max.timeout.ms.",
  MESSAGE_TOO_LARGE: "Kafka refused a batch that is larger than the topic's max.message.bytes.",
  RECORD_LIST_TOO_LARGE: "Kafka refused a batch that is larger than the topic's segment.bytes.",
  INVALID_RECORD: "Kafka refused a record. A compacted topic, for one, needs every record keyed.",
  INVALID_PARTITIONS: "Kafka refused the number of partitions.",
  INVALID_CONFIG: "Kafka refused a topic's settings.",
  POLICY_VIOLATION: "The cluster's policy refused the request. Create the topic yourself.",
  UNSUPPORTED_VERSION: "The brokers do not support a request that docl needs.",
};

/** An error and all that it wraps, outermost first. KafkaJS wraps once for each layer of retries. */
function unwrap(error: unknown): Failure[] {
  if (!(error instanceof Error)) return [];
  return [error, ...[error.cause, ...(error as Failure).errors ?? []].flatMap(unwrap)];
}

/** Whether the brokers answered with one of these protocol errors, such as `MESSAGE_TOO_LARGE`. */
export function hasErrorType(error: unknown, ...types: string[]): boolean {
  return unwrap(error).some(({ type }) => type !== undefined && types.includes(type));
}

/** The name of the request that the brokers do not offer, if that is what went wrong. */
export function unsupportedRequest(error: unknown): string | undefined {
  return unwrap(error).find(({ name }) => name === "KafkaJSServerDoesNotSupportApiKey")?.apiName;
}

/** Adds the name that Kafka leaves out when it says that it does not know a topic. */
export function aboutTopic(cause: unknown, topic: string): unknown {
  if (!hasErrorType(cause, "UNKNOWN_TOPIC_OR_PARTITION")) return cause;
  const message = `A broker does not know the topic "${topic}". It may have been deleted.`;
  return new KafkaError(message, { cause, transient: true });
}

/** Says what went wrong in plain words, and whether waiting could help. */
export function diagnose(
  error: unknown,
  connection?: ConnectionOptions,
  moment: Moment = {},
): Diagnosis {
  const failures = unwrap(error);
  const known = failures.find((failure) => failure instanceof KafkaError);
  if (known) return { message: known.message, transient: known.transient };
  if (error instanceof AggregateError) {
    const each = error.errors.map((one) => diagnose(one, connection, moment));
    const lasting = each.find(({ transient }) => !transient);
    const messages = new Set(each.map(({ message }) => message));
    return lasting ?? { message: [...messages].join(" "), transient: true };
  }
  // A stale cache of metadata can surface as a TypeError from inside the package.
  if (
    !failures.some(({ name, stack }) => /^KafkaJS/.test(name) || /kafkajs.+src/.test(`${stack}`))
  ) {
    return { message: messageOf(error), transient: false };
  }

  const root = failures.at(-1)!;
  const where = failures.find(({ broker }) => broker)?.broker ?? connection?.brokers.join(", ");
  const kafka = where ? `Kafka at ${where}` : "Kafka";
  const lasting = failures.map(({ type }) => LASTING[type ?? ""]).find(Boolean) ??
    requestProblem(error, kafka) ?? loginProblem(error, kafka, connection) ??
    tlsProblem(root, kafka);
  if (lasting) return { message: lasting, transient: false };
  if (/Requires \w+ access|in cleartext/.test(root.message)) {
    return { message: root.message, transient: false };
  }
  const hint = moment.isFirstContact ? hangUpHint(connection) : "";
  const message = networkProblem(root, kafka, hint) ?? `Kafka: ${root.message}`;
  return { message, transient: true };
}

/** The error to throw in place of one that came from KafkaJS. */
export function explain(error: unknown, connection?: ConnectionOptions, moment?: Moment): Error {
  if (error instanceof KafkaError || error instanceof UsageError) return error;
  const { message, transient } = diagnose(error, connection, moment);
  return new KafkaError(message, { transient, cause: error });
}

function requestProblem(error: unknown, kafka: string) {
  const request = unsupportedRequest(error);
  if (!request) return undefined;
  const advice = /Txn|ProducerId/.test(request)
    ? " Without transactions, use --delivery at-least-once."
    : /^Create/.test(request)
    ? " Create the topics yourself, the state topic with as many partitions as the input."
    : "";
  return `${kafka} does not offer the request ${request}, which docl needs.${advice}`;
}

function loginProblem(error: unknown, kafka: string, connection?: ConnectionOptions) {
  const mechanism = connection?.sasl?.mechanism.toUpperCase() ?? "given";
  if (hasErrorType(error, "UNSUPPORTED_SASL_MECHANISM")) {
    return `${kafka} does not offer the SASL mechanism ${mechanism}. Choose another with --sasl.`;
  }
  if (hasErrorType(error, "ILLEGAL_SASL_STATE")) {
    return `${kafka} does not expect SASL on this port. Leave --sasl out, or use another port.`;
  }
  const refusal = unwrap(error).find(({ name }) => name === "KafkaJSSASLAuthenticationError");
  // KafkaJS gives the same class to a connection that broke in the middle of logging in.
  if (!refusal || /connect|timed out/i.test(refusal.message)) return undefined;
  const sasl = connection?.sasl;
  return sasl && "username" in sasl
    ? `${kafka} refused the name or the password of ${
      JSON.stringify(sasl.username)
    } (${mechanism}).`
    : `${kafka} refused the login: ${refusal.message}`;
}

function tlsProblem({ code, message }: Failure, kafka: string) {
  const text = `${code} ${message}`;
  const detail = message.replace(/^Connection error: /, "");
  if (/ALTNAME|NotValidForName|not valid for name/i.test(text)) {
    return `The certificate of ${kafka} is for another host name (${detail}).`;
  }
  if (/alert/i.test(text) && /certificate|unknown.?ca|handshake.?failure/i.test(text)) {
    return `${kafka} wants a client certificate that it trusts. Check --tls-cert and --tls-key.`;
  }
  if (/CERT_HAS_EXPIRED|CERT_NOT_YET_VALID/.test(text)) {
    return `The certificate of ${kafka} is out of date (${detail}).`;
  }
  if (/certificate|UNABLE_TO_VERIFY/i.test(text)) {
    return `Cannot trust the certificate of ${kafka} (${detail}). Give its authority with --tls-ca.`;
  }
}

function networkProblem({ name, code, message }: Failure, kafka: string, hint: string) {
  if (!/^KafkaJS(Connection|RequestTimeout)/.test(name)) return undefined;
  if (code === "ECONNREFUSED") return `Cannot reach ${kafka}: nothing is listening there.`;
  if (code === "ENOTFOUND" || code === "EAI_AGAIN") {
    return `Cannot reach ${kafka}: the host name does not resolve.`;
  }
  if (/UNREACH/.test(`${code}`)) return `Cannot reach ${kafka}: there is no route to it.`;
  const what = /timeout|timed out/i.test(message) ? "did not answer" : "closed the connection";
  return `${kafka} ${what}.${hint}`;
}

/** A broker that expects other security settings only hangs up, so all that could be is listed. */
function hangUpHint(connection?: ConnectionOptions): string {
  const needs = connection?.sasl ? [] : ["SASL (--sasl)"];
  if (connection?.ssl) {
    // In TLS 1.3, the alert that refuses a client's certificate can be lost in the hang-up.
    needs.push("a client certificate that it trusts", "a connection without TLS");
  } else needs.push("TLS (--tls)");
  return ` Check that a broker is up on that port, and whether it expects ${needs.join(" or ")}.`;
}
