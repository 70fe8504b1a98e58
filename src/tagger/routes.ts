// From a tagger's options to what its Workers are sent for each of its models.

import type { z } from "../deps/zod.ts";
import { NAMED_ROLES, roleOf } from "../document/roles.ts";
import { matchTypes } from "../entities/match_types.ts";
import { typesFor } from "../entities/watchlist.ts";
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

/** Throws if the options do not suit the models. `models` has those that have been read. */
export function routesFor(
  manifests: Manifest[],
  models: (Tiers | undefined)[],
  { given, knowledge }: { given: Deciding; knowledge?: StoredKnowledge },
): Route[] {
  const withFeatures = manifests.find(givenFeatureDims);
  if (withFeatures && manifests.length > 1) {
    throw new UsageError(
      `${withFeatures.name} takes its features from a file, so it cannot be in a list`,
    );
  }
  const listed = (given.names.names ?? []).map(({ type }) => type);
  const knownTypes = [...new Set([...manifests.flatMap(({ types }) => types), ...listed])];
  const allRoles = Object.assign({}, ...manifests.map(({ roles }) => roles).toReversed());
  for (const type of new Set(given.watch?.map(({ type }) => type))) {
    if (type) typesFor(type, knownTypes, allRoles);
  }
  const wanted = matchTypes(given.types, knownTypes);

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
      knownTypes,
      knowledge,
      languages,
      roles,
      tokeniser,
      calibration,
    };
    const id = taggerId(model, {
      ...settings,
      knowledge: knowledge?.manifest.checksum,
      engine: undefined,
      encoderDir: undefined,
    });
    return { languages, loaded: { id, model, settings } };
  });
}
