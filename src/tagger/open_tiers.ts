// From models that have been read to a labeller: one model, its encoder, or a cascade of two.

import type { EngineSettings } from "../engines/engine_name.ts";
import { type Engine, openEngine } from "../engines/open.ts";
import { Cascade } from "../labelling/cascade.ts";
import { Labeller, type LabelSettings } from "../labelling/labeller.ts";
import { labelSettings } from "../labelling/settings.ts";
import { viewModel } from "../model/model.ts";
import type { Tier, Tiers } from "./tiers.ts";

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
    const model = viewModel(tier);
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
