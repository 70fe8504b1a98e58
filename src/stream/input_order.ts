import type { Provenance } from "../events/archived.ts";
import type { WindowSettings } from "./settings.ts";
import type { SourceRecord } from "./transport.ts";
import type { ClosedPart, WindowBuffer } from "./window.ts";

/** What will be published as events. */
export type Publishable =
  | { kind: "part"; part: ClosedPart }
  | { kind: "retraction"; record: SourceRecord; docId: string; archived?: Provenance };

/** Holds closed parts and retractions back, to let them go in the order of their first records. */
export class InputOrder {
  /** By `first`, falling. */
  #held: { first: number; bytes: number; outcome: Publishable }[] = [];
  #bytes = 0;

  constructor(readonly window: WindowBuffer, readonly limits: WindowSettings) {}

  add(outcome: Publishable): void {
    const { messages, bytes } = outcome.kind === "part"
      ? outcome.part
      : { messages: [outcome], bytes: 0 };
    const first = messages.reduce((least, { record }) => Math.min(least, record.offset), Infinity);
    const after = this.#held.findIndex((held) => held.first < first);
    this.#held.splice(after < 0 ? this.#held.length : after, 0, { first, bytes, outcome });
    this.#bytes += bytes;
  }

  /** Gives one that no open part began before. */
  next(now: number): Publishable | undefined {
    const { window, limits } = this;
    while (this.#held.length > 0 && window.firstOpenOffset < this.#held.at(-1)!.first) {
      // A document that never ends must not hold back all the others without bound.
      const isFull = this.#held.length + window.openDocuments > limits.maxOpen ||
        this.#bytes > limits.maxOpenBytes;
      if (!isFull) return undefined;
      this.add({ kind: "part", part: window.nextAtEnd(now, "capacity")! });
    }
    const held = this.#held.pop();
    this.#bytes -= held?.bytes ?? 0;
    return held?.outcome;
  }
}
