// From a tagger's options to what its Workers are sent for each of its models.

import type { z } from "../deps/zod.ts";
import { NAMED_ROLES, roleOf, type Roles } from "../document/roles.ts";
import type { CompiledLists } from "../entities/lists/lists.ts";
import { checkWatchedTypes, matchTypes } from "../entities/match_types.ts";
import { UsageError } from "../errors.ts";
import type { StoredKnowledge } from "../knowledge/folder.ts";
import { labelSettings } from "../labelling/settings.ts";
import { taggerId } from "../model/id.ts";
import { givenFeatureDims, type Manifest } from "../model/manifest.ts";
import type { taggerSchema } from "./options.ts";
import type { Route } from "./protocol.ts";
import type { Tiers } from "./tiers.ts";

/** The options that decide results. */
export type Deciding = Omit<
  z.output<typeof taggerSchema>,
  "model" | "escalateTo" | "onDownload" | "signal" | "workers" | "kb" | "link" | "logger"
>;

/** The options, with what was read and compiled for them. */
export interface Prepared {
  given: Deciding;
  knowledge?: StoredKnowledge;
  lists: CompiledLists;
}

/** Indexes the user's lists. The code for it is loaded only where there are any. */
export async function prepare(
  manifests: Manifest[],
  given: Deciding,
  knowledge?: StoredKnowledge,
): Promise<Prepared> {
  if (!given.watch && !given.names.names) return { given, knowledge, lists: {} };
  const { compileLists } = await import("../entities/lists/lists.ts");
  return { given, knowledge, lists: compileLists(given, { roles: rolesOf(manifests), knowledge }) };
}

/** Where models disagree on a type, the first counts. */
function rolesOf(manifests: Manifest[]): Roles {
  return Object.assign({}, ...manifests.map(({ roles }) => roles).toReversed());
}

/** Throws if the options do not suit the models. `models` has those that have been read. */
export function routesFor(
  manifests: Manifest[],
  models: (Tiers | undefined)[],
  { given: { watch, ...given }, knowledge, lists }: Prepared,
): Route[] {
  const withFeatures = manifests.find(givenFeatureDims);
  if (withFeatures && manifests.length > 1) {
    throw new UsageError(
      `${withFeatures.name} takes its features from a file, so it cannot be in a list`,
    );
  }
  const listed = (given.names.names ?? []).map(({ type }) => type);
  const knownTypes = [...new Set([...manifests.flatMap(({ types }) => types), ...listed])];
  const allRoles = rolesOf(manifests), wanted = matchTypes(given.types, knownTypes);
  checkWatchedTypes(watch ?? [], { known: knownTypes, wanted, roles: allRoles });

  return manifests.map((manifest, index) => {
    const model = models[index], { languages, roles, tokeniser, calibration } = manifest;
    if (!model) return { languages };
    // One model's PERSON is another's PER.
    const types = wanted?.flatMap((type) => {
      const role = roleOf(type, allRoles);
      if (manifest.types.includes(type) || !NAMED_ROLES.includes(role)) return type;
      return [type, ...manifest.types.filter((each) => roleOf(each, roles) === role)];
    });
    const settings = {
      ...given,
      ...labelSettings(model, given),
      types,
      ...lists,
      // Its own first, since a watched name that it missed takes the first type that fits.
      knownTypes: [...new Set([...manifest.types, ...knownTypes])],
      knowledge,
      languages,
      roles,
      tokeniser,
      calibration,
    };
    const id = taggerId(model, {
      ...settings,
      knowledge: knowledge?.manifest.checksum,
      watchIndex: lists.watchIndex?.checksum,
      nameIndex: undefined,
      engine: undefined,
      encoderDir: undefined,
    });
    return { languages, loaded: { id, model, settings } };
  });
}
