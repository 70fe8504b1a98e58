import { messageOf } from "../errors.ts";
import { type DocumentInput, TooLargeError } from "../document/document.ts";
import { isForGpu } from "../engines/engine_name.ts";
import { serialiseEvents } from "../events/serialise.ts";
import { givenFeatureDims } from "../model/manifest.ts";
import { Analyser } from "./analyser.ts";
import { DEADLINE_MS, takeBatch } from "./packing.ts";
import type { Job, Outcome, Reply, Request, WorkerSetup } from "./protocol.ts";

import { openTiers } from "./open_tiers.ts";

/** Answers wait for one another, so as to share a message, but no longer than this. */
const MAX_WAIT_MS = 25;
const PROBE_TOKENS = ["Lisbon", "is", "in", "Portugal", "."];
let probe: DocumentInput;

const port = self as unknown as {
  onmessage: (event: MessageEvent<Request>) => void;
  postMessage(reply: Reply): void;
};

const queue: Job[] = [];
let id: string;
let wake = () => {};

port.onmessage = ({ data }) => {
  if ("model" in data) {
    // A rejection of `serve` is left unhandled on purpose: it ends this Worker, for the pool to replace.
    start(data).then(serve, (error) => port.postMessage({ failure: messageOf(error) }));
  } else if ("id" in data) id = data.id;
  else {
    queue.push(...data);
    wake();
  }
};

interface Started {
  analyser: Analyser;
  packing: number;
  fillsGpu: boolean;
}

async function start({ model, settings }: WorkerSetup): Promise<Started> {
  const { labeller, engine: { packing, ...choice } } = await openTiers(model, settings);
  const analyser = new Analyser(labeller, settings);
  const dims = givenFeatureDims(model.manifest);
  const given = dims &&
    { tokens: PROBE_TOKENS, features: new Float32Array(PROBE_TOKENS.length * dims) };
  probe = { passages: [{ seq: 0, text: PROBE_TOKENS.join(" "), ...given || {} }] };
  await analyser.analyse([probe]);
  const fillsGpu = packing > 0 && isForGpu(choice.name);
  port.postMessage({ ready: { ...choice, fillsGpu } });
  return { analyser, packing, fillsGpu };
}

async function serve({ analyser, packing, fillsGpu }: Started): Promise<never> {
  const nextBatch = () => takeBatch(queue, packing, fillsGpu ? DEADLINE_MS : 0);
  for (;;) {
    if (queue.length === 0) await new Promise<void>((resolve) => wake = resolve);
    const outcomes: Outcome[] = [], deadline = performance.now() + MAX_WAIT_MS;
    do outcomes.push(...await answer(analyser, await nextBatch())); while (
      queue.length > 0 && performance.now() < deadline
    );
    port.postMessage(outcomes);
  }
}

/** A batch that fails is halved, which finds the document at fault. */
async function answer(analyser: Analyser, documents: Job[]): Promise<Outcome[]> {
  try {
    return (await analyser.analyse(documents)).map((found, i) => {
      const job = documents[i];
      return { answer: "header" in job ? serialiseEvents(job, found, id) : JSON.stringify(found) };
    });
  } catch (error) {
    if (documents.length > 1) {
      const first = await answer(analyser, documents.slice(0, documents.length >> 1));
      return first.concat(await answer(analyser, documents.slice(documents.length >> 1)));
    }
    // If this fails too, it is the engine that is broken, and no document should take the blame.
    await analyser.analyse([probe]);
    return [{ failure: messageOf(error), isTooLarge: error instanceof TooLargeError }];
  }
}
