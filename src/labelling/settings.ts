import type { StoredModel } from "../model/model.ts";
import type { LabelSettings } from "./labeller.ts";

/** The model's own settings, except where `given` says otherwise. */
export function labelSettings(
  { manifest }: Pick<StoredModel, "manifest">,
  given: Partial<Omit<LabelSettings, "seed">> = {},
): LabelSettings {
  return {
    threshold: given.threshold ?? manifest.threshold,
    memory: given.memory ?? manifest.memory,
    samples: given.samples ?? 1,
    seed: parseInt(manifest.files.weights.sha256.slice(0, 7), 16),
  };
}
