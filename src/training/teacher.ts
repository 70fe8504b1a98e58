import type { Tiers } from "../tagger/tiers.ts";
import { openTiers } from "../tagger/open_tiers.ts";
import { labelSettings } from "../labelling/settings.ts";
import { withEncoderFeatures } from "./contexts.ts";
import type { LabelledDocument } from "./corpus.ts";
import { predict } from "./predict.ts";

/** The documents, with the entities that `teacher` finds in them as their labels. */
export async function* labelWithTeacher(
  documents: readonly LabelledDocument[],
  { encoder, ...teacher }: Tiers,
): AsyncGenerator<LabelledDocument> {
  await using tiers = await openTiers(teacher, {
    engine: "onnx",
    precision: "int8",
    ...labelSettings(teacher),
  });
  const { labeller } = tiers;
  // The encoder is nearly all of the work, and through the cache a resumed run does not repeat it.
  for await (const document of encoder ? withEncoderFeatures(documents, encoder) : documents) {
    yield await Array.fromAsync(
      predict(labeller, [document]),
      ({ gold: { forms }, labelling, range }) => ({
        forms,
        mentions: labeller.labels.mentions(labeller.decode(labelling, range)),
      }),
    );
  }
}
