/** What an entity type stands for, so that no stage has to know a model's labels. */
export const ROLES: readonly [Role, ...Role[]] = [
  "person",
  "organisation",
  "place",
  "facility",
  "nationality",
  "amount",
  "time",
  "miscellaneous",
  "other",
];

/** `miscellaneous` mixes nationalities with other names, as CoNLL's `MISC` does. */
export type Role =
  | "person"
  | "organisation"
  | "place"
  | "facility"
  | "nationality"
  | "amount"
  | "time"
  | "miscellaneous"
  | "other";

/** The roles of the things that every model finds. */
export const NAMED_ROLES: readonly Role[] = ["organisation", "place", "person"];

/** Roles by type. Types that it leaves out have their default. */
export type Roles = Record<string, Role>;

const DEFAULTS: [RegExp, Role][] = [
  [/^(?:per|person)$/i, "person"],
  [/^(?:org|company$|corporation$)/i, "organisation"],
  [/^(?:loc|location|gpe|place)$/i, "place"],
  [/^(?:fac|facility)$/i, "facility"],
  [/^norp$/i, "nationality"],
  [/^(?:money|percent|quantity|cardinal|ordinal)$/i, "amount"],
  [/^(?:date|time)$/i, "time"],
  [/^misc$/i, "miscellaneous"],
];

/** The defaults cover CoNLL's four types, and OntoNotes' 18 under spaCy's names. */
export function roleOf(type: string, roles: Roles = {}): Role {
  if (Object.hasOwn(roles, type)) return roles[type];
  return DEFAULTS.find(([pattern]) => pattern.test(type))?.[1] ?? "other";
}
