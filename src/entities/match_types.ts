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
