import { HttpError } from "../server/http_error.ts";

export interface QueueLimits {
  /** Requests that may be in hand: being read, waiting, being tagged or being answered. */
  requests: number;
  /** The size of their bodies, all together. */
  bodyBytes: number;
  /** The size of the answers that are being sent, from which no request is admitted. */
  answerBytes: number;
  /** Documents that may be with the tagger. */
  running: number;
}

/**
 * Bounds the work in hand. Documents wait here and not in the tagger, so that those of a client
 * that has gone can be dropped.
 */
export class Queue {
  requests = 0;
  #bodyBytes = 0;
  #answerBytes = 0;
  #running = 0;
  /** A Set as a queue: it keeps its order, and gives up any member in constant time. */
  readonly #waiting = new Set<() => void>();

  constructor(private readonly limits: QueueLimits) {}

  /** Takes a place for one request until it is disposed of, if there is one. */
  admit(): Place | undefined {
    const { requests, bodyBytes, answerBytes } = this.limits;
    if (this.requests >= requests || this.#answerBytes >= answerBytes) return undefined;
    this.requests++;
    let body = 0, answer = 0;
    return {
      holdBody: (bytes) => {
        if (this.#bodyBytes + bytes > bodyBytes) return false;
        this.#bodyBytes += bytes;
        body += bytes;
        return true;
      },
      holdAnswer: (bytes) => {
        this.#answerBytes += bytes;
        answer += bytes;
      },
      [Symbol.dispose]: () => {
        this.requests--;
        this.#bodyBytes -= body;
        this.#answerBytes -= answer;
      },
    };
  }

  /**
   * The results of `work` for all `items`, in order. Only so many of them wait at a time, so a long
   * array takes turns with other requests. Once `signal` aborts or one fails, no more are begun.
   */
  async map<T, R>(
    items: T[],
    work: (item: T, index: number) => Promise<R>,
    signal: AbortSignal,
  ): Promise<R[]> {
    const results: R[] = [];
    let next = 0;
    const lane = async () => {
      while (next < items.length) {
        const index = next++;
        await this.#turn(signal);
        try {
          results[index] = await work(items[index], index);
        } catch (error) {
          next = items.length;
          throw error;
        } finally {
          this.#passOn();
        }
      }
    };
    const lanes = Array.from({ length: Math.min(items.length, this.limits.running) }, lane);
    // The request keeps its place until the tagger has let go of all its documents.
    await Promise.allSettled(lanes);
    await Promise.all(lanes);
    return results;
  }

  #turn(signal: AbortSignal): Promise<void> | undefined {
    signal.throwIfAborted();
    if (this.#running < this.limits.running) return void this.#running++;
    return new Promise((resolve, reject) => {
      const begin = () => {
        signal.removeEventListener("abort", leave);
        resolve();
      };
      const leave = () => {
        this.#waiting.delete(begin);
        reject(signal.reason);
      };
      signal.addEventListener("abort", leave);
      this.#waiting.add(begin);
    });
  }

  #passOn(): void {
    const [begin] = this.#waiting;
    if (!begin) return void this.#running--;
    this.#waiting.delete(begin);
    begin();
  }
}

/** One request's place in the queue. */
export interface Place extends Disposable {
  /** Counts more of its body, if there is room. */
  holdBody(bytes: number): boolean;
  holdAnswer(bytes: number): void;
}

export function busy(): HttpError {
  return new HttpError("busy", "the queue is full; try again shortly", {
    headers: { "retry-after": "1" },
  });
}
