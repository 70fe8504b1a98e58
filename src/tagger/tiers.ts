// Reads the models that the user named: one model, its encoder, or a cascade of two.

import { UsageError } from "../errors.ts";
import type { Logger } from "../log.ts";
import { bundledCascade, DEFAULT_ESCALATION } from "../model/catalogue.ts";
import { type Postpone, readModel } from "../model/folder.ts";
import { idOf } from "../model/id.ts";
import { givenFeatureDims } from "../model/manifest.ts";
import type { StoredModel } from "../model/model.ts";
import type { DownloadObserver } from "../model/encoder_download.ts";
import type { ReadyEncoder } from "../engines/encoder/prepare.ts";
import type { Precision } from "../engines/engine_name.ts";

export interface Tier extends StoredModel {
  encoder?: ReadyEncoder;
}

/** Checked and ready to send to a Worker. In a cascade, this is the fast tier with the pair's id. */
export interface Tiers extends Tier {
  escalation?: { accurate: Tier; above: number };
}

export interface TierOptions {
  model?: string | URL;
  escalateTo?: string | URL;
  escalation?: number;
  encoderDir?: string;
  signal?: AbortSignal;
  precision: Precision;
  onDownload?: DownloadObserver;
  logger?: Logger;
  postpone?: Postpone;
}

export async function readTiers(options: TierOptions): Promise<Tiers> {
  const bundled = bundledCascade(options.model);
  const second = options.escalateTo ?? bundled?.escalateTo;
  if (second === undefined && options.escalation !== undefined) {
    throw new UsageError(
      'escalation needs a cascade: the model "balanced", or one to escalate to',
    );
  }
  const fast = await readTier(bundled?.model ?? options.model, options);
  if (second === undefined) return fast;

  const accurate = await readTier(second, options, fast);
  for (const { id, manifest } of [fast, accurate]) {
    if (givenFeatureDims(manifest)) {
      throw new Error(`${id} takes its features from a file, so it cannot be in a cascade`);
    }
  }
  for (const field of ["types", "tokeniser"] as const) {
    const [ours, theirs] = [fast, accurate].map(({ manifest }) => String(manifest[field]));
    const isAlike = field === "types"
      ? ours === theirs
      : (ours === "chemical") === (theirs === "chemical");
    if (isAlike) continue;
    throw new Error(
      `a cascade's models need the same ${field}: ${fast.id} has ${ours}, and ${accurate.id} ${theirs}`,
    );
  }
  const above = options.escalation ?? bundled?.escalation ?? DEFAULT_ESCALATION;
  const name = bundled?.name ?? `${fast.manifest.name}+${accurate.manifest.name}`;
  const id = idOf(name, [fast.id, accurate.id, above]);
  return { ...fast, id, escalation: { accurate, above } };
}

async function readTier(
  location: string | URL | undefined,
  options: TierOptions,
  loaded?: StoredModel,
): Promise<Tier> {
  const model = await readModel(location, options.postpone, loaded);
  if (!model.manifest.encoder) return model;
  const { prepareEncoder } = await import("../engines/encoder/prepare.ts");
  const encoder = await prepareEncoder(model.manifest.encoder, {
    ...options,
    folder: options.encoderDir,
  });
  return { ...model, encoder };
}

/** Logs a line as a large file starts, and for each further tenth of it. */
export function logDownloads(logger: Logger): DownloadObserver {
  let last = "";
  return (file, bytes, total) => {
    const percent = 10 * Math.floor(10 * bytes / total);
    if (total < 1e7 || last === (last = `${file} ${percent}`)) return;
    logger.warn("downloading the encoder, which is needed only once", {
      file,
      megabytes: Math.round(total / 1e6),
      percent,
    });
  };
}
