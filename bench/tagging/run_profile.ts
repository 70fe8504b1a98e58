// Times the parts of a Worker's job, on one thread. Arguments: a JSON file of { warmUp, texts }, and
// loadTagger's options as JSON.

import { loadTagger } from "../../mod.ts";
import { Analyser } from "../../src/tagger/analyser.ts";
import { Doc } from "../../src/entities/doc.ts";
import { EntityFinder } from "../../src/entities/finder.ts";
import { takeBatch } from "../../src/tagger/packing.ts";
import { WorkerPool } from "../../src/tagger/pool.ts";
import type { Route } from "../../src/tagger/protocol.ts";
import { openTiers } from "../../src/tagger/open_tiers.ts";
import type { Profile } from "./profile.ts";

const { warmUp, texts }: Record<string, string[]> = JSON.parse(
  await Deno.readTextFile(Deno.args[0]),
);

/** What `loadTagger` would send to a Worker. */
async function workerSetup(): Promise<Route[]> {
  const start = WorkerPool.start, setup = Promise.withResolvers<Route[]>();
  WorkerPool.start = (given, options) => (setup.resolve(given), start(given, options));
  await using _ = await loadTagger(JSON.parse(Deno.args[1]));
  return await setup.promise;
}

let seconds: Record<string, number> = {};

/** Adds the time of each call to `seconds[name]`. */
function timed<Args extends unknown[], Result>(
  name: string,
  work: (...args: Args) => Result,
): (...args: Args) => Result {
  return (...args) => {
    const started = performance.now(), result = work(...args);
    const stop = () => seconds[name] = (seconds[name] ?? 0) + (performance.now() - started) / 1000;
    if (result instanceof Promise) return result.finally(stop) as Result;
    stop();
    return result;
  };
}

const { model, settings } = (await workerSetup())[0].loaded!;
Object.assign(WebAssembly, {
  Instance: new Proxy(WebAssembly.Instance, {
    construct: (Instance, [module, imports]) => ({
      exports: Object.fromEntries(
        Object.entries(new Instance(module, imports).exports).map(([name, value]) => [
          name,
          typeof value === "function" ? timed(name, value as () => unknown) : value,
        ]),
      ),
    }),
  }),
});
const { labeller, engine } = await openTiers(model, settings);
const analyser = new Analyser(labeller, settings), { find } = EntityFinder.prototype;
labeller.spans = timed("spans", labeller.spans.bind(labeller));
EntityFinder.prototype.find = function (docs): Promise<void> {
  return timed("find", () => find.call(this, docs))();
};
const analyse = timed("analyse", analyser.analyse.bind(analyser));

for (const part of [warmUp, texts]) {
  seconds = {};
  const queue = part.map((text) => new Doc([{ seq: 0, text }], { model: settings }));
  while (queue.length > 0) await analyse(await takeBatch(queue, engine.packing, 0));
}
const { lstmUnits, lstmLayers } = model.manifest.network;
const profile: Profile = { seconds, recurrentProducts: 8 * lstmUnits ** 2 * lstmLayers };
console.log(JSON.stringify(profile));
