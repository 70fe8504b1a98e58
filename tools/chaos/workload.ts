import type { Random } from "../../src/random.ts";
import { inventArticle } from "../kafka/news.ts";

/** The pipelines close a part at this many messages, so longer documents have several. */
export const PART_MESSAGES = 6;

const INTERLEAVED_DOCUMENTS = 18;

/** A record for the input topic. Its `meta` is a serial number, by which the checker follows it. */
export interface Input {
  key: string;
  value: string;
  serial: number;
  /** Where it has to come out. */
  fate: "event" | "dead-letter";
}

/**
 * An endless, seeded run of interleaved documents. Most end with `last`, and some just stop. Among
 * their messages are swapped neighbours, exact repeats, conflicts of `seq` and broken JSON.
 */
export class Workload {
  /** A message with a serial number that is never sent. */
  readonly decoy = { key: "decoy", value: '{"meta":-1,"text":"Never committed.","last":true}' };
  readonly #random: Random;
  readonly #open: Input[][] = [];
  #documents = 0;
  #serials = 0;

  constructor(random: Random) {
    this.#random = random;
  }

  take(count: number): Input[] {
    return Array.from({ length: count }, () => {
      const slot = this.#random.below(INTERLEAVED_DOCUMENTS);
      if (!this.#open[slot]?.length) this.#open[slot] = this.#newDocument();
      return this.#open[slot].shift()!;
    });
  }

  /** The rest of every document that has begun. */
  finish(): Input[] {
    return this.#open.splice(0).flat();
  }

  #newDocument(): Input[] {
    const random = this.#random;
    const docId = `doc-${this.#documents++}`;
    const length = 1 + random.below(random.next() < 0.5 ? PART_MESSAGES : 4 * PART_MESSAGES);
    const isCompleted = random.next() < 0.9;
    const messages = inventArticle(random, { sentences: length })
      .map((text, seq) => ({ seq, text, last: isCompleted && seq === length - 1 }));
    if (length > 1 && random.next() < 0.3) {
      const at = random.below(length - 1);
      messages.splice(at, 2, messages[at + 1], messages[at]);
    }

    const input = (fields: object, fate: Input["fate"]): Input => {
      const serial = this.#serials++;
      return {
        key: docId,
        value: JSON.stringify({ meta: serial, docId, ...fields }),
        serial,
        fate,
      };
    };
    const inputs: Input[] = [];
    for (const [index, message] of messages.entries()) {
      // Mischief comes before a message of the document, never after its end, which forgets it.
      const earlier = inputs.filter(({ fate }) => fate === "event");
      const roll = random.next();
      if (roll < 0.02) {
        const whole = input(message, "dead-letter");
        inputs.push({ ...whole, value: whole.value.slice(0, -5) });
      } else if (index > 0 && roll < 0.04) {
        const { seq } = messages[random.below(index)];
        inputs.push(input({ seq, text: "Another text under the same number." }, "dead-letter"));
      } else if (index > 0 && roll < 0.06) inputs.push(random.pick(earlier));
      inputs.push(input(message, "event"));
    }
    return inputs;
  }
}
