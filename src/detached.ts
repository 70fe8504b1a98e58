/** V8 copies a shorter slice by itself. */
const MIN_VIEW = 13;

/** A copy of a substring. A long one is a view, which keeps the whole of its source alive. */
export function detached(text: string): string {
  return text.length < MIN_VIEW ? text : JSON.parse(JSON.stringify(text));
}
