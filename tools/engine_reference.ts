// Writes what the engine check expects. Run it after a change to the network or the seeded model.

import { importTfjsWithJavaScript } from "../src/deps/tfjs.ts";
import { seededProbabilities } from "../src/engines/check.ts";
import { plainLstm } from "../src/engines/tfjs/lstm.ts";
import { TfjsRunner } from "../src/engines/tfjs/runner.ts";
import type { Model } from "../src/model/model.ts";

/** The network in plain JavaScript, which depends on no driver and no native code. */
export async function openReference({ manifest, weights }: Model): Promise<TfjsRunner> {
  const tf = await importTfjsWithJavaScript();
  await tf.setBackend("cpu");
  const limits = { tokens: 256, padding: 256 };
  return new TfjsRunner({ tf, lstm: plainLstm(tf) }, manifest.network, weights, limits);
}

if (import.meta.main) {
  const rounded = (await seededProbabilities(openReference)).map((p) => Number(p.toFixed(8)));
  const file = new URL("../src/engines/reference.json", import.meta.url);
  await Deno.writeTextFile(file, `${JSON.stringify(rounded)}\n`);
}
