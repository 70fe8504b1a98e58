import { setTimeout as sleep } from "node:timers/promises";
import { type KeyedRecord, KeyedWriter } from "../../src/transports/kafka/client/writer.ts";
import type { Source } from "./scenario.ts";
import { TOPICS } from "./stage.ts";

const TICK_MS = 250;
const RECORDS_PER_TICK = 6;
const BURST_RECORDS = 60;
const PATIENCE_MS = 600_000;

/** Keeps the input topic trickling while the faults happen, and remembers all that it sent. */
export class Feeder implements AsyncDisposable {
  readonly sent: KeyedRecord[] = [];
  readonly #source: Source<KeyedRecord>;
  readonly #brokers: string[];
  /** One for each number of partitions that the topic has had. */
  readonly #writers: KeyedWriter[] = [];
  /** A document stays with the writer that began it, and so in one partition. */
  readonly #writerOf = new Map<string, KeyedWriter>();
  #trickle?: Promise<void>;
  #writes: Promise<unknown> = Promise.resolve();
  #isStopped = false;

  constructor(source: Source<KeyedRecord>, brokers: string[]) {
    this.#source = source;
    this.#brokers = brokers;
  }

  async start(partitions: number): Promise<void> {
    await this.spreadOver(partitions);
    this.#trickle = this.#keepSending();
    this.#trickle.catch(() => {});
  }

  /** Rejects if a write fails, after which every later one does. */
  get failure(): Promise<void> {
    return this.#trickle!;
  }

  /** New documents go to this many partitions, once the brokers list them. */
  async spreadOver(partitions: number): Promise<void> {
    const options = { topic: TOPICS.input, patienceMs: PATIENCE_MS };
    while (this.#writers.at(-1)?.partitions !== partitions) {
      this.#writers.push(await KeyedWriter.open({ brokers: this.#brokers }, options));
    }
  }

  /** Sends enough at once that most partitions will begin a transaction in the next moments. */
  burst(): Promise<unknown> {
    return this.#send(this.#source.take(BURST_RECORDS));
  }

  async finish(): Promise<void> {
    this.#isStopped = true;
    await this.#trickle;
    await this.#send(this.#source.finish());
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#isStopped = true;
    await Promise.all(this.#writers.map((writer) => writer[Symbol.asyncDispose]()));
  }

  async #keepSending(): Promise<void> {
    while (!this.#isStopped) {
      await this.#send(this.#source.take(RECORDS_PER_TICK));
      await sleep(TICK_MS);
    }
  }

  #send(inputs: KeyedRecord[]): Promise<unknown> {
    this.sent.push(...inputs);
    const byWriter = Map.groupBy(inputs, ({ key }) => {
      return this.#writerOf.getOrInsert(`${key}`, this.#writers.at(-1)!);
    });
    return this.#writes = this.#writes.then(() =>
      Promise.all(Array.from(byWriter, ([writer, its]) => writer.write(its)))
    );
  }
}
