import type { TransportContext, Wait } from "../../stream/transport.ts";
import type { ConnectionOptions } from "./client/options.ts";

export interface Place {
  topic: string;
  partition: number;
  offset?: number;
}

/** What is being waited for. */
export interface Cause extends Place {
  /** The label of its metric. */
  reason: "broker" | "commit" | "quota" | "transaction";
  /** Completes "Waiting for …". */
  what: string;
  advice?: string;
}

export type StallContext = Pick<TransportContext, "logger" | "waits">;

/** A wait is reported once it has lasted `firstMs`, and then again and again. Tests shorten them. */
export const REPORTS = { firstMs: 10_000, againMs: 60_000 };

/** Reports a wait that drags on, in the log and in the metrics. A short one is not mentioned. */
export class Stall implements Disposable {
  /** The reasons of the waits that it has reported. */
  readonly reported = new Set<Cause["reason"]>();
  readonly #context: StallContext;
  /** Changed in place, since the metrics may hold it. */
  #wait?: Cause & Wait;
  #timer?: ReturnType<typeof setTimeout>;
  #dueAt = Infinity;
  #isReported = false;
  #isDisposed = false;

  constructor(context: StallContext) {
    this.#context = context;
  }

  get isSet(): boolean {
    return this.#wait !== undefined;
  }

  /** Starts the clock, unless it is running: a wait may change its cause. */
  set(cause: Cause): void {
    if (this.#isDisposed) return;
    // Once a wait is in the log, a new cause for it is told as promptly as the first.
    const isNews = !this.#wait || (this.#isReported && cause.reason !== this.#wait.reason);
    const fields = { offset: undefined, advice: undefined, ...cause };
    this.#wait = Object.assign(this.#wait ?? { since: performance.now() }, fields);
    if (isNews) this.#reportIn(REPORTS.firstMs);
  }

  /** The wait is over. */
  clear(): void {
    if (this.#isReported) this.#context.logger.info("the wait is over", this.#fields());
    this.#forget();
  }

  [Symbol.dispose](): void {
    this.#isDisposed = true;
    this.#forget();
  }

  #forget(): void {
    clearTimeout(this.#timer);
    if (this.#wait) this.#context.waits?.delete(this.#wait);
    this.#wait = undefined;
    this.#dueAt = Infinity;
    this.#isReported = false;
  }

  #report(): void {
    const wait = this.#wait!;
    const { topic, partition, offset, what, advice } = wait;
    const at = offset === undefined ? "in" : `at offset ${offset} of`;
    const message = `Waiting for ${what} ${at} partition ${partition} of "${topic}".`;
    this.#context.logger.warn(advice ? `${message} ${advice}` : message, this.#fields());
    this.#context.waits?.add(wait);
    this.reported.add(wait.reason);
    this.#isReported = true;
    this.#reportIn(REPORTS.againMs);
  }

  /** Brings the next report forward, and never puts it off. */
  #reportIn(ms: number): void {
    const now = performance.now();
    if (this.#dueAt <= now + ms) return;
    clearTimeout(this.#timer);
    this.#dueAt = now + ms;
    this.#timer = setTimeout(() => (this.#dueAt = Infinity, this.#report()), ms);
  }

  #fields() {
    const { reason, topic, partition, offset, since } = this.#wait!;
    const seconds = Math.round((performance.now() - since) / 1000);
    return { reason, topic, partition, offset, seconds };
  }
}

export function brokers(place: Place): Cause {
  return { ...place, reason: "broker", what: "the brokers" };
}

export function quota(place: Place): Cause {
  return { ...place, reason: "quota", what: "the brokers' quota" };
}

/** A transaction that starts at `place`, and so holds up every `read_committed` reader. */
export function openTransaction(place: Required<Place>, { brokers }: ConnectionOptions): Cause {
  const { topic, partition, offset } = place;
  const tool = `kafka-transactions.sh --bootstrap-server ${brokers[0]}`;
  return {
    ...place,
    reason: "transaction",
    what: "the end of an open transaction",
    advice: "No read_committed consumer gets past it. If it outlasts its producer's timeout, it " +
      "is hanging, as can happen on Kafka 4.3 and 4.4 after a broker's crash (KAFKA-20734). " +
      'Read "Hanging transactions" in docs/reference/operating.md first: this frees it, and discards its ' +
      `records: ${tool} abort --topic ${topic} --partition ${partition} --start-offset ${offset}`,
  };
}
