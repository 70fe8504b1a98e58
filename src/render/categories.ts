import type { MentionGroup } from "../document/group.ts";
import { type Role, roleOf } from "../document/roles.ts";

/** The lists that the pages rank names in. */
export type Category = "people" | "organisations" | "places";

const BY_ROLE: Partial<Record<Role, Category>> = {
  person: "people",
  organisation: "organisations",
  place: "places",
  facility: "places",
};

/** Where the type is that of "Kenyan" or "Microsoft-backed", the link tells what the thing is. */
export function categoryOf(
  { type, link }: Pick<MentionGroup, "type" | "link">,
): Category | undefined {
  const byType = BY_ROLE[roleOf(type)];
  if (byType || !link) return byType;
  if (link.kind === "company" || link.kind === "organisation") return "organisations";
  return link.lat === undefined ? undefined : "places";
}

/** Dates and amounts are entities, but not names of anything to count across articles. */
export function isName({ type }: { type: string }): boolean {
  const role = roleOf(type);
  return role !== "amount" && role !== "time";
}
