/**
 * Reads ahead until `isEnough` accepts the latest item or the source ends. `all` then gives every
 * item from the start, and closes the source when its reader stops.
 */
export async function peek<T>(
  source: AsyncIterable<T>,
  isEnough: (latest: T) => boolean,
): Promise<{ head: T[]; all: AsyncIterable<T>; close(): Promise<unknown> }> {
  const iterator = source[Symbol.asyncIterator]();
  const close = async () => await iterator.return?.();
  const head: T[] = [];
  for (let next = await iterator.next(); !next.done; next = await iterator.next()) {
    head.push(next.value);
    if (isEnough(next.value)) break;
  }
  async function* all() {
    try {
      yield* head;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await close();
    }
  }
  return { head, all: all(), close };
}

/** Puts back an item that was taken from a stream. */
export async function* prepend<T>(first: T, rest: AsyncIterable<T>): AsyncGenerator<T> {
  yield first;
  yield* rest;
}
