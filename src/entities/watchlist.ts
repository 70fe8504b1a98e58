import { type Role, roleOf, type Roles } from "../document/roles.ts";
import { UsageError } from "../errors.ts";
import { DESCRIPTORS, keyOf, trimmed } from "../knowledge/name_key.ts";
import type { Linker } from "./links.ts";
import { nameOf } from "./names.ts";
import type { Stage } from "./doc.ts";

const NAMED_ROLES: Role[] = ["organisation", "place", "person"];
/** A watched `Acme` is `Acme Holdings`, but not `Acme FC`. */
const TRADES = DESCRIPTORS.difference(new Set(["fc", "afc", "party"]));

/** One thing to watch for. */
export interface WatchedName {
  /** What its groups get as `watched`. The default is `name`. */
  id?: string;
  /** Its name. */
  name: string;
  /** The type that the model has to give a mention. Without it, any type matches. */
  type?: string;
  /** Its other names. */
  aliases?: string[];
}

interface Watched {
  id: string;
  /** Undefined matches all. */
  types?: string[];
}

/**
 * The model's types that a watchlist's type stands for: the one of that name in any case, and all
 * that play its role, so that `LOC` also matches `GPE`.
 */
export function typesFor(type: string, known: readonly string[], roles?: Roles): string[] {
  const same = known.filter((each) => each.toLowerCase() === type.toLowerCase());
  const role = roleOf(same[0] ?? type, roles);
  const types = NAMED_ROLES.includes(role)
    ? known.filter((each) => roleOf(each, roles) === role)
    : same;
  if (types.length > 0) return types;
  throw new UsageError(
    `the watchlist has the type "${type}", which the model does not find; the types are ${
      [...new Set(known)].join(", ")
    }`,
  );
}

/** Marks the groups that are on the list, with a few look-ups each, however long the list is. */
export function watchStage(
  list: WatchedName[],
  { types, roles, linker }: { types: readonly string[]; roles?: Roles; linker?: Linker },
): Stage {
  const byKey = new Map<string, Watched[]>(), byId = new Map<string, Watched[]>();
  const add = (index: Map<string, Watched[]>, key: string, watched: Watched) => {
    const same = index.get(key);
    if (!same) index.set(key, [watched]);
    // The first entry of a name and a type wins, so a later one would only lengthen the search.
    else if (!same.some((other) => other.types === watched.types)) same.push(watched);
  };
  const typeLists = new Map<string | undefined, string[] | undefined>();
  for (const { name, id = name, type, aliases = [] } of list) {
    if (type && !typeLists.has(type)) typeLists.set(type, typesFor(type, types, roles));
    const watched = { id, types: typeLists.get(type) };
    const readAs = watched.types ? [roleOf(watched.types[0], roles)] : NAMED_ROLES;
    if (id.includes(":")) add(byId, id, watched);
    for (const role of readAs) {
      const names = [name, ...aliases].map((text) => nameOf(text, "", role));
      for (const { key } of names) add(byKey, key, watched);
      // Only the first that is known: a later alias may be a nickname that means something else too.
      const linked = names.values().map((name) => linker?.idOf(name)).find(Boolean);
      if (linked) add(byId, linked, watched);
    }
  }

  return (doc) => {
    for (const group of doc.groups) {
      const { type, role, key, words } = group.name;
      const fits = ({ types }: Watched) => types?.includes(type) ?? !group.via;
      let watched = byKey.get(key)?.find(fits) ?? byId.get(group.id)?.find(fits);
      if (!watched && role === "organisation") {
        watched = byKey.get(keyOf(trimmed(words, TRADES)))?.find(fits);
      }
      for (let i = 0; !watched && i < group.mentions.length; i++) {
        const short = doc.names[group.mentions[i]];
        // Harrison Ford's surname is not the watched "Ford", unless that is listed as a person.
        const isSurname = role === "person" && short.words.length === 1;
        watched = byKey.get(short.key)?.find((each) => fits(each) && (!isSurname || each.types));
      }
      group.watched = watched?.id;
    }
  };
}
