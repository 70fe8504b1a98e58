import type { WindowSettings } from "./settings.ts";
import type { ClosedPart, WindowBuffer } from "./window.ts";

/** Holds a window's closed parts back, to let them go in the order of their first records. */
export class InputOrder {
  /** By `first`, falling. */
  #held: { first: number; part: ClosedPart }[] = [];
  #bytes = 0;

  constructor(readonly window: WindowBuffer, readonly limits: WindowSettings) {}

  add(part: ClosedPart): void {
    const first = part.messages.reduce(
      (least, { record }) => Math.min(least, record.offset),
      Infinity,
    );
    const after = this.#held.findIndex((held) => held.first < first);
    this.#held.splice(after < 0 ? this.#held.length : after, 0, { first, part });
    this.#bytes += part.bytes;
  }

  /** Gives one part that no open part began before. */
  next(now: number): ClosedPart | undefined {
    const { window, limits } = this;
    while (this.#held.length > 0 && window.firstOpenOffset < this.#held.at(-1)!.first) {
      // A document that never ends must not hold back all the others without bound.
      const isFull = this.#held.length + window.openDocuments > limits.maxOpen ||
        this.#bytes > limits.maxOpenBytes;
      if (!isFull) return undefined;
      this.add(window.nextAtEnd(now, "capacity")!);
    }
    const part = this.#held.pop()?.part;
    this.#bytes -= part?.bytes ?? 0;
    return part;
  }
}
