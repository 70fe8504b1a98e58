import type { DocumentInput } from "../document/document.ts";

/** How long a GPU's batch that is not full waits for more documents. */
export const DEADLINE_MS = 10;

/**
 * Takes the next batch from a queue that is not empty, and that others add to meanwhile. It goes as
 * soon as it has `characters`, or at the deadline. With no `characters`, it is one document.
 */
export async function takeBatch<T extends Pick<DocumentInput, "passages">>(
  queue: T[],
  characters: number,
  deadlineMs = DEADLINE_MS,
): Promise<T[]> {
  const deadline = performance.now() + deadlineMs;
  let count = 0;
  for (;;) {
    while (count < queue.length) {
      for (const { text } of queue[count++].passages) characters -= text.length;
      if (characters <= 0) return queue.splice(0, count);
    }
    if (performance.now() >= deadline) return queue.splice(0, count);
    await new Promise((resolve) => setTimeout(resolve, 1));
  }
}
