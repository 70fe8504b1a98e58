import { NAMED_ROLES, type Role } from "../../document/roles.ts";
import type { Name } from "../name.ts";
import type { Conditions } from "./conditions.ts";

/** An entry of a watchlist, or one of the user's own names. */
export interface Row extends Conditions {
  id: string;
  /** Its name, then its aliases. */
  names: string[];
  type?: string;
  /** Of `type`. */
  role?: Role;
  symbols?: string[];
  /** The id of the thing that it is, or `none`. */
  link?: string;
  /** The rows that hear of its matches. */
  parents?: number[];
}

/** A type of people, organisations or places stands for its role, so `LOC` is also `GPE`. */
export function hasType({ type, role }: Row, name: Pick<Name, "type" | "role">): boolean {
  const isNamed = role && NAMED_ROLES.includes(role);
  return isNamed ? role === name.role : type?.toLowerCase() === name.type.toLowerCase();
}
