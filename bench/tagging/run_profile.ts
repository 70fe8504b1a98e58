// Times the parts of a Worker's job. Argument: a JSON file of { warmUp, texts }.

import { GraphBuilder } from "../../src/engines/onnx/builder.ts";
import { loadOnnxRuntime } from "../../src/engines/onnx/load.ts";
import { ElementType } from "../../src/engines/onnx/protobuf.ts";
import { quantise } from "../../src/engines/onnx/quantise.ts";
import { OnnxRunner, SESSION_OPTIONS } from "../../src/engines/onnx/runner.ts";
import { EntityFinder } from "../../src/entities/finder.ts";
import { openModel, readModel } from "../../src/model/folder.ts";
import { Labeller } from "../../src/labelling/labeller.ts";
import { floats } from "../../src/network/ndarray.ts";
import { labelSettings } from "../../src/labelling/settings.ts";
import { splitText } from "../../src/text/split.ts";
import type { Profile } from "./profile.ts";

const SIDE = 1024, PRODUCTS = 20;

const { warmUp, texts }: Record<string, string[]> = JSON.parse(
  await Deno.readTextFile(Deno.args[0]),
);
const stored = await readModel(), model = openModel(stored), ort = await loadOnnxRuntime();

async function timed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

async function ceiling(): Promise<number> {
  const graph = new GraphBuilder(), square = floats(SIDE, SIDE);
  square.data.forEach((_, i) => square.data[i] = Math.sin(i));
  const { codes, scales } = quantise(square), matrix = { type: ElementType.float, rank: 2 };
  const value = graph.node("com.microsoft.DynamicQuantizeMatMul", ["x", codes, scales]);
  const bytes = graph.finish("product", [{ name: "x", ...matrix }], [{
    name: "y",
    value,
    ...matrix,
  }]);
  const session = await ort.InferenceSession.create(bytes, SESSION_OPTIONS);
  let least = Infinity;
  for (let i = 0; i < PRODUCTS; i++) {
    least = Math.min(
      least,
      await timed(() => session.run({ x: new ort.Tensor(square.data, square.shape) })),
    );
  }
  return 2 * SIDE ** 3 / least;
}

let spent = { embed: 0, draft: 0, sample: 0, refine: 0 };
class TimedRunner extends OnnxRunner {
  override async run(
    ...[graph, inputs]: Parameters<OnnxRunner["run"]>
  ): ReturnType<OnnxRunner["run"]> {
    const started = performance.now(), outputs = await super.run(graph, inputs);
    spent[graph] += (performance.now() - started) / 1000;
    return outputs;
  }
}

const labeller = new Labeller(model, new TimedRunner(ort, model, true), labelSettings(stored));
const finder = new EntityFinder(labeller, {
  ...model.manifest,
  types: undefined,
  minConfidence: 0,
  names: {},
  explain: false,
});
async function tagAll(texts: string[]): Promise<void> {
  for (const text of texts) await finder.find([{ passages: [{ seq: 0, text }] }]);
}

await tagAll(warmUp);
spent = { embed: 0, draft: 0, sample: 0, refine: 0 };
const all = await timed(() => tagAll(texts));
const split = await timed(() => texts.forEach((text) => splitText(text)));
const lstmWeights = [...model.weights].filter(([name]) => name.startsWith("draft.lstm"));
const profile: Profile = {
  seconds: { all, split, ...spent },
  lstmOperations: 2 * lstmWeights.reduce((sum, [, { data }]) => sum + data.length, 0),
  ceiling: await ceiling(),
};
console.log(JSON.stringify(profile));
