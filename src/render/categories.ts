import type { MentionGroup } from "../document/group.ts";
import { type Role, roleOf } from "../document/roles.ts";

/** The lists that the pages rank names in. */
export type Category = "people" | "organisations" | "places";

/** Events of earlier releases have no `role`. */
type Typed = { type: string; role?: Role };

const BY_ROLE: Partial<Record<Role, Category>> = {
  person: "people",
  organisation: "organisations",
  place: "places",
  facility: "places",
};

/** Where the type is that of "Kenyan" or "Microsoft-backed", the link tells what is meant. */
export function categoryOf(
  { type, role = roleOf(type), link }: Typed & Pick<MentionGroup, "link">,
): Category | undefined {
  const byRole = BY_ROLE[role];
  if (byRole || !link) return byRole;
  if (link.kind === "person") return "people";
  if (link.kind === "company" || link.kind === "organisation") return "organisations";
  return link.lat === undefined ? undefined : "places";
}

/** Dates and amounts are entities, but not names of anything to count across articles. */
export function isName({ type, role = roleOf(type) }: Typed): boolean {
  return role !== "amount" && role !== "time";
}
