// Words and links that all pages share. Browsers load this file too, so it imports only types.
import type { Link } from "../document/group.ts";

/** What the pages show of a link. */
export type Identity = Omit<Link, "confidence">;

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** The English name of a language or a country, from its ISO code. */
export function nameOfCode(type: "language" | "region", code: string): string {
  const isCode = (type === "language" ? /^[a-z]{2,3}$/i : /^[a-z]{2}$/i).test(code);
  return isCode && new Intl.DisplayNames("en", { type }).of(code) || code;
}

/** Why a document with `skipped` has no entities. */
export function whyUntagged(language: string | undefined): string {
  const name = language ? nameOfCode("language", language) : "its language";
  return `Not tagged: no model reads ${name}`;
}

/** Who or what a name is: its description, or else its kind and country, and any ticker. */
export function describe({ description, kind, country, ticker }: Identity): string {
  const where = country && kind !== "country" && nameOfCode("region", country);
  return (description ? [description, ticker] : [kind, where, ticker]).filter(Boolean).join(" · ");
}

/** Where to read more about a name, best first. */
export function referencesOf(link: Identity): { site: string; url: string }[] {
  const pages = [
    ["Wikipedia", "en.wikipedia.org/wiki", link.wikipedia?.replaceAll(" ", "_")],
    ["Wikidata", "www.wikidata.org/wiki", link.wikidata],
    ["GeoNames", "www.geonames.org", link.geonames?.toString()],
  ] as const;
  return pages.flatMap(([site, base, page]) =>
    page ? { site, url: `https://${base}/${encodeURIComponent(page.toWellFormed())}` } : []
  );
}

/** Such as "5 copies: Wire, Gazette, Post and 1 more". Each copy gives its source, if it has one. */
export function copiesText(sources: (string | undefined)[]): string {
  const distinct = [...new Set(sources)].filter(Boolean);
  const named = distinct.slice(0, 3);
  const rest = distinct.length > named.length ? ` and ${distinct.length - named.length} more` : "";
  const count = counted(sources.length, "copy", "copies");
  return named.length > 0 ? `${count}: ${named.join(", ")}${rest}` : count;
}
