import { messageOf } from "../errors.ts";
import type { DocumentInput } from "../document/document.ts";
import { EntityFinder } from "../entities/finder.ts";

import { givenFeatureDims } from "../model/manifest.ts";
import { takeBatch } from "./packing.ts";
import type { Reply, Request, WorkerSetup } from "./protocol.ts";

import { openTiers } from "./tiers.ts";

const PROBE_TOKENS = ["Lisbon", "is", "in", "Portugal", "."];
let probe: DocumentInput;

const port = self as unknown as {
  onmessage: (event: MessageEvent<Request>) => void;
  postMessage(reply: Reply): void;
};

const queue: DocumentInput[] = [];
let wake = () => {};

port.onmessage = ({ data }) => {
  if ("model" in data) {
    // A rejection of `serve` is left unhandled on purpose: it ends this Worker, for the pool to replace.
    start(data).then(serve, (error) => port.postMessage({ failure: messageOf(error) }));
  } else {
    queue.push(data);
    wake();
  }
};

interface Started {
  finder: EntityFinder;
  packing: number;
}

async function start({ model, settings }: WorkerSetup): Promise<Started> {
  const { labeller, engine: { packing, ...choice } } = await openTiers(model, settings);
  const finder = new EntityFinder(labeller, settings);
  const dims = givenFeatureDims(model.manifest);
  const given = dims &&
    { tokens: PROBE_TOKENS, features: new Float32Array(PROBE_TOKENS.length * dims) };
  probe = { passages: [{ seq: 0, text: PROBE_TOKENS.join(" "), ...given || {} }] };
  await finder.find([probe]);
  port.postMessage({ ready: { ...choice, packs: packing > 0 } });
  return { finder, packing };
}

async function serve({ finder, packing }: Started): Promise<never> {
  for (;;) {
    if (queue.length === 0) await new Promise<void>((resolve) => wake = resolve);
    await answer(finder, await takeBatch(queue, packing));
  }
}

/** A batch that fails is halved, which finds the document at fault. */
async function answer(finder: EntityFinder, documents: DocumentInput[]): Promise<void> {
  try {
    for (const entities of await finder.find(documents)) port.postMessage({ entities });
  } catch (error) {
    if (documents.length > 1) {
      await answer(finder, documents.slice(0, documents.length >> 1));
      return await answer(finder, documents.slice(documents.length >> 1));
    }
    // If this fails too, it is the engine that is broken, and no document should take the blame.
    await finder.find([probe]);
    port.postMessage({ failure: messageOf(error) });
  }
}
