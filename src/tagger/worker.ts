import { messageOf } from "../errors.ts";
import { type DocumentInput, TooLargeError } from "../document/document.ts";
import { isForGpu } from "../engines/engine_name.ts";
import { serialiseEvents } from "../events/serialise.ts";
import { givenFeatureDims } from "../model/manifest.ts";
import { limitHeapGrowth } from "./heap.ts";
import { DEADLINE_MS, takeBatch } from "./packing.ts";
import type { Job, Outcome, Reply, Request, Route } from "./protocol.ts";
import { Router } from "./router.ts";

/** Answers wait for one another, so as to share a message, but no longer than this. */
const MAX_WAIT_MS = 25;
const PROBE_TOKENS = ["Lisbon", "is", "in", "Portugal", "."];
let probe: DocumentInput;

const port = self as unknown as {
  onmessage: (event: MessageEvent<Request>) => void;
  postMessage(reply: Reply): void;
};

const queue: Job[] = [];
const router = new Router();
/** Settles once the latest routes are in force. */
let updated: Promise<void> | undefined;
let wake = () => {};

port.onmessage = ({ data }) => {
  if (Array.isArray(data)) {
    queue.push(...data);
    return wake();
  }
  const update = updated?.then(() => router.update(data.routes)) ?? start(data.routes);
  // The pool ends a Worker that reports a failure, which does nothing more until then.
  updated = new Promise((resolve) =>
    update.then(resolve, (error) => port.postMessage({ failure: messageOf(error) }))
  );
};

async function start(routes: (Route | undefined)[]): Promise<void> {
  await router.update(routes);
  const dims = givenFeatureDims(routes[0]!.loaded!.model.manifest);
  const given = dims &&
    { tokens: PROBE_TOKENS, features: new Float32Array(PROBE_TOKENS.length * dims) };
  probe = { passages: [{ seq: 0, text: PROBE_TOKENS.join(" "), ...given || {} }] };
  await router.analyse([probe]);
  const { packing, ...choice } = router.engine, fillsGpu = packing > 0 && isForGpu(choice.name);
  port.postMessage({ ready: { ...choice, fillsGpu } });
  // A rejection is left unhandled on purpose: it ends this Worker, for the pool to replace.
  serve(packing, fillsGpu);
}

async function serve(packing: number, fillsGpu: boolean): Promise<never> {
  const nextBatch = () => takeBatch(queue, packing, fillsGpu ? DEADLINE_MS : 0);
  for (;;) {
    if (queue.length === 0) await new Promise<void>((resolve) => wake = resolve);
    const outcomes: Outcome[] = [], deadline = performance.now() + MAX_WAIT_MS;
    do outcomes.push(...await answer(await nextBatch())); while (
      queue.length > 0 && performance.now() < deadline
    );
    port.postMessage(outcomes);
    limitHeapGrowth();
  }
}

/** A batch that fails is halved, which finds the document at fault. */
async function answer(documents: Job[]): Promise<Outcome[]> {
  try {
    await updated;
    return (await router.analyse(documents)).map((routed, i) => {
      if ("needs" in routed) return routed;
      const job = documents[i], { found, fields, id } = routed;
      return {
        answer: "header" in job
          ? serialiseEvents(job, { ...fields, ...found }, id)
          : JSON.stringify(found),
      };
    });
  } catch (error) {
    if (documents.length > 1) {
      const first = await answer(documents.slice(0, documents.length >> 1));
      return first.concat(await answer(documents.slice(documents.length >> 1)));
    }
    // If this fails too, it is the engine that is broken, and no document should take the blame.
    await router.analyse([probe]);
    return [{ failure: messageOf(error), isTooLarge: error instanceof TooLargeError }];
  }
}
