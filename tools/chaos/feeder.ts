import { setTimeout as sleep } from "node:timers/promises";
import type { KeyedWriter } from "../../src/transports/kafka/client/writer.ts";
import type { Input, Workload } from "./workload.ts";

const TICK_MS = 250;
const MESSAGES_PER_TICK = 6;
const BURST_MESSAGES = 60;

/** Keeps the input topic trickling while the faults happen, and remembers all that it sent. */
export class Feeder {
  readonly sent: Input[] = [];
  readonly #workload: Workload;
  readonly #writer: KeyedWriter;
  readonly #trickle: Promise<void>;
  #writes: Promise<unknown> = Promise.resolve();
  #isStopped = false;

  constructor(workload: Workload, writer: KeyedWriter) {
    this.#workload = workload;
    this.#writer = writer;
    // A failed write fails every later one, so `burst` and `finish` report it.
    this.#trickle = this.#keepSending().catch(() => {});
  }

  /** Sends enough at once that most partitions will begin a transaction in the next moments. */
  burst(): Promise<unknown> {
    return this.#send(this.#workload.take(BURST_MESSAGES));
  }

  async finish(): Promise<void> {
    this.#isStopped = true;
    await this.#trickle;
    await this.#send(this.#workload.finish());
  }

  [Symbol.dispose](): void {
    this.#isStopped = true;
  }

  async #keepSending(): Promise<void> {
    while (!this.#isStopped) {
      await this.#send(this.#workload.take(MESSAGES_PER_TICK));
      await sleep(TICK_MS);
    }
  }

  #send(inputs: Input[]): Promise<unknown> {
    this.sent.push(...inputs);
    return this.#writes = this.#writes.then(() => this.#writer.write(inputs));
  }
}
