/** From a prefix that a feed declares to the usual one. That of RSS and Atom themselves is "". */
export type Scope = ReadonlyMap<string, string>;

const USUAL_PREFIXES: [uri: RegExp, prefix: string][] = [
  [/purl\.org\/rss\/1\.0\/modules\/content/i, "content"],
  [/purl\.org\/(?:rss\/1\.0\/?$|atom|echo|pie)|w3\.org\/2005\/atom|userland|netscape/i, ""],
  [/purl\.org\/dc\/(?:elements|terms)/i, "dc"],
  [/yahoo\.com\/mrss/i, "media"],
  [/itunes\.com\/dtds/i, "itunes"],
  [/w3\.org\/1999\/xhtml/i, "xhtml"],
];

/** Adds the namespaces that an element's attributes declare. */
export function scopeWith(outer: Scope, attributes: Iterable<[string, string]>): Scope {
  let scope: Map<string, string> | undefined;
  for (const [name, uri] of attributes) {
    if (name !== "xmlns" && !name.startsWith("xmlns:")) continue;
    const prefix = name.slice("xmlns:".length).toLowerCase();
    const usual = USUAL_PREFIXES.find(([pattern]) => pattern.test(uri))?.[1] ?? prefix;
    // Leaving out what changes nothing keeps a scope small, and so cheap to copy.
    if (usual !== (outer.get(prefix) ?? prefix)) (scope ??= new Map(outer)).set(prefix, usual);
  }
  return scope ?? outer;
}

/** An element's name in lower case, with its usual prefix: `dc:title` for `DC11:Title`. */
export function usualName(name: string, scope: Scope): string {
  const [local, prefix = ""] = name.toLowerCase().split(":").reverse();
  const usual = scope.get(prefix) ?? prefix;
  return usual ? `${usual}:${local}` : local;
}
