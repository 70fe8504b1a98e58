// Has `accurate` give each token its labels' probabilities. Arguments: a file with a line for each
// document, which holds its sentences' forms, and the file to write: [tokens, labels], in 255ths.

import { labelSettings } from "../../src/labelling/settings.ts";
import { TokenTable } from "../../src/labelling/tokens.ts";
import { readTiers } from "../../src/tagger/tiers.ts";
import { openTiers } from "../../src/tagger/open_tiers.ts";

const [input, output] = Deno.args, precision = "int8";
const model = await readTiers({ model: "accurate", precision });
await using tiers = await openTiers(model, { engine: "wasm", precision, ...labelSettings(model) });
const parts: Uint8ClampedArray<ArrayBuffer>[] = [];
for (const line of (await Deno.readTextFile(input)).trim().split("\n")) {
  const { probabilities } = await tiers.labeller.draft(new TokenTable([JSON.parse(line)]));
  parts.push(Uint8ClampedArray.from(probabilities.data, (value) => 255 * value));
}
await Deno.writeFile(output, await new Blob(parts).bytes());
