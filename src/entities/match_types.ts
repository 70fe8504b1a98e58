import { NAMED_ROLES, roleOf, type Roles } from "../document/roles.ts";
import { UsageError } from "../errors.ts";

/** The `known` spellings of the types that the user wants, in whatever case they were typed. */
export function matchTypes(wanted: string[] | undefined, known: string[]): string[] | undefined {
  const spellings = [...new Set(known)];
  return wanted?.flatMap((type) => {
    const matches = spellings.filter((spelling) => spelling.toLowerCase() === type.toLowerCase());
    if (matches.length > 0) return matches;
    throw new UsageError(`there is no type "${type}"; the types are ${spellings.join(", ")}`);
  });
}

/**
 * Throws unless each of a watchlist's types is one that the models give and that is `wanted`. A type
 * stands for all that play its role, so that `LOC` is also `GPE`.
 */
export function checkWatchedTypes(
  list: { name: string; type?: string }[],
  { known, wanted, roles }: { known: string[]; wanted?: string[]; roles?: Roles },
): void {
  for (const [type, [{ name }]] of Map.groupBy(list, ({ type }) => type)) {
    if (!type) continue;
    const same = known.find((each) => each.toLowerCase() === type.toLowerCase());
    const role = roleOf(same ?? type, roles);
    const fits = (each: string) =>
      each === same || NAMED_ROLES.includes(role) && roleOf(each, roles) === role;
    if (!known.some(fits)) {
      throw new UsageError(
        `the watchlist has the type "${type}", which the model does not find; ` +
          `the types are ${known.join(", ")}`,
      );
    }
    if (wanted && !wanted.some(fits)) {
      throw new UsageError(
        `"${name}" is watched as ${type}, but only the types ${wanted.join(", ")} are kept; ` +
          `add ${known.find(fits)} to --types`,
      );
    }
  }
}
