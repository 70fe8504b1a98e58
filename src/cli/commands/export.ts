import { join } from "node:path";
import { PRECISIONS } from "../../engines/engine_name.ts";
import { recordGraph } from "../../engines/onnx/recorder.ts";
import { UsageError } from "../../errors.ts";
import { readModel } from "../../model/folder.ts";
import { openModel } from "../../model/model.ts";
import { GRAPHS } from "../../network/graphs.ts";
import { encodeSafetensors } from "../../model/safetensors.ts";
import { CONTEXT_MEAN, CONTEXT_SCALE } from "../../network/weights.ts";
import type { Command } from "../command.ts";
import { oneModel } from "../model_location.ts";
import { userPath } from "../paths.ts";
import { report } from "../progress.ts";
import { taggerOptions } from "../tagger_flags.ts";

export default {
  usage: "--out DIR [options]",
  description: "Writes a model's network as four ONNX graphs: embed, draft, sample and refine. " +
    "docs/reference/model.md lists their inputs and outputs.",
  flags: {
    out: { value: "DIR", help: "The folder to write to" },
    model: { value: "DIR|URL|NAME", help: "The model (default: fast)" },
    precision: {
      value: "NAME",
      help: "float32, the default, is standard ONNX; int8 needs ONNX Runtime",
      choices: PRECISIONS,
    },
  },
  examples: [{ command: "docl export --out onnx", does: "Export the bundled model" }],
  async run(args) {
    const out = args.string("out");
    if (!out || args.positionals.length > 0) {
      throw new UsageError("export takes --out DIR, and the model as --model");
    }
    const { model: location, precision } = await taggerOptions(args);
    const { manifest, weights } = openModel(await readModel(oneModel(location)));
    await Deno.mkdir(userPath(out), { recursive: true });
    for (const graph of GRAPHS) {
      const path = join(userPath(out), `${graph}.onnx`);
      const options = { config: manifest.network, weights, int8: precision === "int8" };
      await Deno.writeFile(path, recordGraph(graph, options));
      report(`Wrote ${path}`);
    }
    if (manifest.contextDims) {
      const path = join(userPath(out), "context.safetensors");
      const arrays = new Map(
        [CONTEXT_MEAN, CONTEXT_SCALE].map((name) => [name, weights.get(name)!]),
      );
      await Deno.writeFile(path, encodeSafetensors({ arrays, metadata: {} }));
      report(`Wrote ${path}, which standardises contextual features. The encoder is not exported`);
    }
    return 0;
  },
} satisfies Command;
