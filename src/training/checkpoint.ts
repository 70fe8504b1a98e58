import { existsSync } from "node:fs";
import { z } from "../deps/zod.ts";
import { messageOf } from "../errors.ts";
import type { Floats } from "../network/ndarray.ts";
import { decodeSafetensors, encodeSafetensors, type StoredArray } from "../model/safetensors.ts";
import type { Weights } from "../network/weights.ts";
import { removeAbandoned, writeAtomically } from "../files/atomic.ts";
import { PHASES } from "./epochs.ts";
import type { OptimiserState } from "./optimiser.ts";

const CHECKPOINT_FORMAT = 1;

const headerSchema = z.object({
  format: z.literal(CHECKPOINT_FORMAT),
  /** A hash of the data, the vectors and the base model. */
  run: z.string(),
  recipe: z.unknown(),
  phase: z.enum(PHASES),
  /** How many of the phase's epochs are finished. */
  epochs: z.int(),
  bestEpoch: z.int(),
  bestScore: z.number(),
  steps: z.int(),
});

/** Where training stands after an epoch. Random draws need no state: each epoch has its own seed. */
export interface Checkpoint extends Omit<z.infer<typeof headerSchema>, "format" | "steps"> {
  /** Both stages' weights, as they scored best so far. */
  best: Weights;
  optimiser: OptimiserState;
}

export async function saveCheckpoint(path: string, checkpoint: Checkpoint): Promise<void> {
  const { best, optimiser: { steps, ...groups }, ...position } = checkpoint;
  const arrays = new Map<string, StoredArray>();
  for (const [group, weights] of Object.entries({ best, ...groups })) {
    for (const [name, weight] of weights) arrays.set(`${group}/${name}`, weight);
  }
  const header = JSON.stringify({ format: CHECKPOINT_FORMAT, ...position, steps });
  await removeAbandoned(path);
  await writeAtomically(path, encodeSafetensors({ arrays, metadata: { header } }));
}

/** Undefined if there is none. */
export async function loadCheckpoint(path: string): Promise<Checkpoint | undefined> {
  if (!existsSync(path)) return undefined;
  try {
    const { arrays, metadata } = decodeSafetensors(await Deno.readFile(path));
    const header = JSON.parse(metadata.header ?? "{}");
    if (header.format !== CHECKPOINT_FORMAT) {
      throw new Error(`it has format ${header.format}, and this docl reads ${CHECKPOINT_FORMAT}`);
    }
    const { format: _, steps, ...position } = headerSchema.parse(header);
    const group = (prefix: string): Weights =>
      new Map(
        [...arrays].filter(([name]) => name.startsWith(`${prefix}/`))
          .map(([name, array]) => [name.slice(prefix.length + 1), array as Floats]),
      );
    return {
      ...position,
      best: group("best"),
      optimiser: {
        steps,
        weights: group("weights"),
        firstMoments: group("firstMoments"),
        secondMoments: group("secondMoments"),
        averages: group("averages"),
      },
    };
  } catch (cause) {
    throw new Error(
      `cannot resume from ${path}: ${messageOf(cause)}. Add --restart to train from the beginning`,
      { cause },
    );
  }
}
