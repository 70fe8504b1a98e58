/** The words of a list that white space parts. */
export function wordSet(words = ""): ReadonlySet<string> {
  return new Set(words.match(/\S+/g));
}
