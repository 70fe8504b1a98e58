import type { Tiers } from "../tagger/tiers.ts";
import { openTiers } from "../tagger/open_tiers.ts";
import { labelSettings } from "../labelling/settings.ts";
import { labelled } from "./base_labels.ts";
import { withEncoderFeatures } from "./contexts.ts";
import type { LabelledDocument } from "./corpus.ts";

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
    const [sentences] = await labelled(labeller, [document]);
    // The teacher's features are not the student's, and text that has features is never varied.
    yield sentences.map(({ forms, mentions }) => ({ forms, mentions }));
  }
}
