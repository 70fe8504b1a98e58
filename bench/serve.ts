// Measures `docl serve` beside `docl tag`, when idle, and at ten times its capacity. It starts its
// own server, and all load goes to that, on loopback.
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { Arguments } from "../src/cli/command.ts";
import { V8_FLAGS } from "../tools/programs.ts";
import { runTask } from "../tools/task.ts";
import { here } from "./processes.ts";
import { Client, requestOf } from "./serve/client.ts";
import { documentsIn, machine, percentile, whole } from "./support.ts";

const CLIENTS = 64;
/** For each throughput. A much shorter run would end before the code is fully compiled. */
const CHARACTERS = 20_000_000;
const IDLE = { requests: 200, pauseMs: 20 };
/** More connections than the queue has places, and few enough for a limit of 1,024 open files. */
const OVERLOAD = { factor: 10, connections: 640 };
/** The share of each run that is not timed, so that start-up and compilation do not count. */
const WARM_UP = 0.25;

function startDocl(args: string[]): Deno.ChildProcess {
  const permissions = ["read", "env", "ffi", "net=127.0.0.1"].map((name) => `--allow-${name}`);
  const child = new Deno.Command(Deno.execPath(), {
    args: ["run", "--quiet", ...V8_FLAGS, ...permissions, here("../src/cli/main.ts"), ...args],
    stdin: "null",
    [args[0] === "serve" ? "stderr" : "stdout"]: "piped",
  }).spawn();
  addEventListener("unload", () => child[Symbol.asyncDispose]());
  return child;
}

/** Documents a second, from the times at which they were done. */
function rateOf(times: number[]): number {
  const first = Math.floor(WARM_UP * times.length);
  return 1000 * (times.length - 1 - first) / (times.at(-1)! - times[first]);
}

async function fileRate(messages: string[], options: string[]): Promise<number> {
  const path = await Deno.makeTempFile({ suffix: ".jsonl" });
  await using cleanup = new AsyncDisposableStack();
  cleanup.defer(() => Deno.remove(path));
  await Deno.writeTextFile(path, messages.join("\n"));
  const times: number[] = [];
  for await (const chunk of startDocl(["tag", path, ...options]).stdout) {
    for (let at = -1; (at = chunk.indexOf(0x0a, at + 1)) >= 0;) times.push(performance.now());
  }
  if (times.length !== messages.length) throw new Error("docl tag did not tag every document");
  return rateOf(times);
}

async function portOf(server: Deno.ChildProcess): Promise<number> {
  for await (const line of createInterface(Readable.from(server.stderr))) {
    const port = /url=http:\/\/127\.0\.0\.1:(\d+)/.exec(line)?.[1];
    if (port) return Number(port);
    console.error(line);
  }
  throw new Error("docl serve did not start");
}

async function servedRate(port: number, requests: Uint8Array[]): Promise<number> {
  const pending = requests.values();
  const times: number[] = [];
  await Promise.all(Array.from({ length: CLIENTS }, async () => {
    using client = new Client(port);
    for (const request of pending) {
      const { status } = await client.send(request);
      if (status !== 200) throw new Error(`the server answered ${status}`);
      times.push(performance.now());
    }
  }));
  return rateOf(times);
}

async function idleTimes(port: number, requests: Uint8Array[]): Promise<number[]> {
  using client = new Client(port);
  const times: number[] = [];
  for (const request of requests.slice(0, IDLE.requests)) {
    await sleep(IDLE.pauseMs);
    times.push((await client.send(request)).ms);
  }
  return times;
}

/** Requests fall due at a fixed rate, and the next free connection sends each. */
async function overload(port: number, requests: Uint8Array[], rate: number, seconds: number) {
  using connections = new DisposableStack();
  const clients = Array.from(
    { length: OVERLOAD.connections },
    () => connections.use(new Client(port)),
  );
  // One by one, since a burst would overflow the listener's backlog and wait for a retry.
  for (const client of clients) await client.connect();
  const started = performance.now();
  const isOver = () => performance.now() - started > 1000 * seconds;
  const answers: { status: number; ms: number }[] = [];
  let next = 0;
  const sending = Promise.all(clients.map(async (client) => {
    while (!isOver()) {
      const index = next++;
      const wait = started + 1000 * index / rate - performance.now();
      if (wait > 0) await sleep(wait);
      answers.push(await client.send(requests[index % requests.length]));
    }
  }));
  const memory: number[] = [];
  for (let sample = 0; sample < 5; sample++) {
    await sleep(200 * seconds);
    const metrics = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
    memory.push(Number(/^docl_resident_memory_bytes (\d+)/m.exec(metrics)![1]) / 2 ** 20);
  }
  await sending;
  return { answers, memory, took: (performance.now() - started) / 1000 };
}

const spread = (times: number[]) =>
  times.length === 0
    ? "none"
    : `median ${percentile(times, 0.5).toFixed(1)} ms, 99th percentile ${
      percentile(times, 0.99).toFixed(1)
    } ms`;

async function run(args: Arguments): Promise<number> {
  const texts = (await documentsIn(args.positionals[0] ?? here("../fixtures/news.jsonl")))
    .map((passages) => passages.join("\n\n"));
  const size = texts.reduce((sum, text) => sum + text.length, 0) / texts.length;
  const length = args.number("documents", { integer: true, min: 100, max: 200_000 }) ??
    Math.min(200_000, Math.ceil(CHARACTERS / size));
  const seconds = args.number("seconds", { min: 1, max: 300 }) ?? 20;
  const options = [
    "--workers",
    args.string("workers") ?? `${Math.min(navigator.hardwareConcurrency, 4)}`,
  ];
  const messages = Array.from(
    { length },
    (_, i) => JSON.stringify({ docId: `d${i}`, text: texts[i % texts.length], last: true }),
  );
  const requests = messages.map(requestOf);
  console.log(`${machine()}; ${options[1]} Workers; documents of ${whole(size)} characters`);

  const fromFile = await fileRate(messages, options);
  console.log(`From a file: ${whole(fromFile)} documents a second`);
  await using server = startDocl(["serve", "--listen", "127.0.0.1:0", ...options]);
  const port = await portOf(server);
  const served = await servedRate(port, requests);
  console.log(
    `${CLIENTS} clients: ${whole(served)} a second, ${
      whole(100 * served / fromFile)
    }% of the file's`,
  );
  console.log(`One idle request: ${spread(await idleTimes(port, requests))}`);

  const { answers, memory, took } = await overload(
    port,
    requests,
    OVERLOAD.factor * served,
    seconds,
  );
  const offered = answers.length / took;
  console.log(
    `Overloaded: ${whole(offered)} requests a second, ${
      (offered / served).toFixed(1)
    } times capacity`,
  );
  for (const [status, some] of Map.groupBy(answers, ({ status }) => status)) {
    console.log(
      `  ${status}: ${whole(some.length / took)} a second, ${spread(some.map(({ ms }) => ms))}`,
    );
  }
  console.log(`  Memory after each fifth of ${seconds} s: ${memory.map(whole).join(", ")} MiB`);
  return 0;
}

await runTask("bench:serve", {
  usage: "[MESSAGES.jsonl] [options]",
  description: "Measures docl serve on loopback, with the sample news or your own, repeated.",
  flags: {
    documents: { value: "N", help: "How many to tag for each throughput (default: 20 MB of them)" },
    seconds: { value: "S", help: "How long the overload lasts (default: 20)" },
    workers: { value: "N", help: "Workers of both commands (default: one a core, up to 4)" },
  },
  examples: [],
  run,
});
