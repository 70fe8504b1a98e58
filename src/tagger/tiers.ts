// From the models that the user named to a labeller: one model, its encoder, or a cascade of two.

import { UsageError } from "../errors.ts";
import type { Logger } from "../log.ts";
import { Cascade } from "../labelling/cascade.ts";
import { bundledCascade, DEFAULT_ESCALATION } from "../model/catalogue.ts";
import { openModel, readModel, type StoredModel } from "../model/folder.ts";
import { idOf } from "../model/id.ts";
import { Labeller, type LabelSettings } from "../labelling/labeller.ts";
import { givenFeatureDims } from "../model/manifest.ts";
import { labelSettings } from "../labelling/settings.ts";
import type { DownloadObserver } from "../model/encoder_download.ts";
import type { ReadyEncoder } from "../engines/encoder/prepare.ts";
import type { EngineSettings, Precision } from "../engines/engine_name.ts";
import { type Engine, openEngine } from "../engines/open.ts";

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

  const accurate = await readTier(second, options);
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
  // One copy serves both.
  if (accurate.manifest.files.vectors.sha256 === fast.manifest.files.vectors.sha256) {
    accurate.vectors = fast.vectors;
  }
  const above = options.escalation ?? bundled?.escalation ?? DEFAULT_ESCALATION;
  const name = bundled?.name ?? `${fast.manifest.name}+${accurate.manifest.name}`;
  const id = idOf(name, [fast.id, accurate.id, above]);
  return { ...fast, id, escalation: { accurate, above } };
}

async function readTier(location: string | URL | undefined, options: TierOptions): Promise<Tier> {
  const model = await readModel(location);
  if (!model.manifest.encoder) return model;
  const { prepareEncoder } = await import("../engines/encoder/prepare.ts");
  const encoder = await prepareEncoder(model.manifest.encoder, {
    ...options,
    folder: options.encoderDir,
  });
  return { ...model, encoder };
}

export interface OpenTiers extends AsyncDisposable {
  labeller: Labeller;
  engine: Omit<Engine, "runner">;
}

export async function openTiers(
  tiers: Tiers,
  settings: EngineSettings & LabelSettings,
): Promise<OpenTiers> {
  await using opened = new AsyncDisposableStack();
  // An encoder is nearly all of the work, and runs on one core. A GPU engine would leave the other
  // cores idle, and its large batches would hold answers back.
  const hasEncoder = Boolean(tiers.encoder ?? tiers.escalation?.accurate.encoder);
  const open = async (tier: Tier, engine: EngineSettings["engine"]) => {
    const model = openModel(tier);
    const { runner, ...choice } = await openEngine(model, { ...settings, engine });
    opened.use(runner);
    const encoder = tier.encoder &&
      opened.use(await (await import("../engines/encoder/encoder.ts")).Encoder.open(tier.encoder));
    return { model: { ...model, encoder }, runner, choice };
  };
  const { model, runner, choice } = await open(
    tiers,
    hasEncoder && settings.engine === "auto" ? "wasm" : settings.engine,
  );
  let labeller: Labeller;
  if (tiers.escalation) {
    const { accurate: tier, above } = tiers.escalation, second = await open(tier, choice.name);
    const accurate = new Labeller(
      second.model,
      second.runner,
      labelSettings(tier, { samples: settings.samples }),
    );
    labeller = new Cascade(model, runner, settings, { accurate, above });
  } else labeller = new Labeller(model, runner, settings);
  const kept = opened.move();
  return {
    labeller,
    engine: hasEncoder ? { ...choice, packing: 0 } : choice,
    [Symbol.asyncDispose]: () => kept.disposeAsync(),
  };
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
