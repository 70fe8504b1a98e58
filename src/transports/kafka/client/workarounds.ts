// Workarounds for faults in KafkaJS 2.2.4. They change prototypes, not the module cache, so they hold
// even when the embedding program imported KafkaJS first.
import type { Socket } from "node:net";
import { InternalBroker, InternalConnection, InternalRequestQueue } from "../../../deps/kafkajs.ts";
import { abortedRecords, type AbortedTransaction, type FetchedRecord } from "./aborted.ts";

interface Connection {
  socket?: Socket;
  chunks: Uint8Array[];
  bytesBuffered: number;
  bytesNeeded: number;
  isConnected(): boolean;
  connect(): Promise<unknown>;
}

interface Broker {
  connectionPool: { connectionTimeout: number; pool: Connection[] };
  apiVersions(): Promise<unknown>;
  fetch(request: unknown): Promise<{
    responses: {
      partitions: { messages: FetchedRecord[]; abortedTransactions?: AbortedTransaction[] }[];
    }[];
  }>;
}

interface RequestQueue {
  pending: unknown[];
  logger: { info(message: string, fields: object): void };
  maybeThrottle(ms?: number | null): void;
  scheduleCheckPendingRequests(): void;
}

export function applyWorkarounds(): void {
  hideAbortedRecords(InternalBroker.prototype as Broker);
  passOverSilentBrokers(InternalBroker.prototype as Broker);
  forgetCutAnswers(InternalConnection.prototype as Connection);
  restWhenIdle(InternalRequestQueue.prototype as RequestQueue);
  logThrottling(InternalRequestQueue.prototype as RequestQueue);
}

/**
 * KafkaJS's own filter lets aborted records through when two producers' transactions overlap. This
 * one marks them as control records, which the consumer steps over and never delivers.
 */
function hideAbortedRecords(broker: Broker): void {
  const { fetch } = broker;
  broker.fetch = async function (request) {
    const answer = await fetch.call(this, request);
    for (const partition of answer.responses.flatMap((topic) => topic.partitions)) {
      if (!partition.abortedTransactions?.length) continue;
      for (const record of abortedRecords(partition.messages, partition.abortedTransactions)) {
        record.isControlRecord = true;
      }
      partition.abortedTransactions = [];
    }
    return answer;
  };
}

/**
 * KafkaJS waits 30 s for a broker that accepts a connection and says nothing, and then takes it
 * for connected. A connection error makes it go on to the next address.
 */
function passOverSilentBrokers(broker: Broker): void {
  const { apiVersions } = broker;
  broker.apiVersions = function () {
    const { connectionTimeout, pool } = this.connectionPool;
    const timer = setTimeout(() => {
      pool[0].socket?.destroy(new Error("the first request timed out"));
    }, connectionTimeout);
    return apiVersions.call(this).finally(() => clearTimeout(timer));
  };
}

/** Half an answer from a connection that broke would be read as the start of the next one's. */
function forgetCutAnswers(connection: Connection): void {
  const { connect } = connection;
  connection.connect = function () {
    if (!this.isConnected()) Object.assign(this, { chunks: [], bytesBuffered: 0, bytesNeeded: 4 });
    return connect.call(this);
  };
}

/** With nothing to send, each connection would otherwise set itself a 1 ms timer for ever. */
function restWhenIdle(queue: RequestQueue): void {
  const { scheduleCheckPendingRequests } = queue;
  queue.scheduleCheckPendingRequests = function () {
    if (this.pending.length > 0) scheduleCheckPendingRequests.call(this);
  };
}

/** KafkaJS obeys a quota by holding its requests, and has no event that says so. */
function logThrottling(queue: RequestQueue): void {
  const { maybeThrottle } = queue;
  queue.maybeThrottle = function (throttleMs) {
    if (throttleMs && throttleMs > 0) this.logger.info("Throttled", { throttleMs });
    maybeThrottle.call(this, throttleMs);
  };
}
