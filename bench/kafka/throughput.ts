import { setTimeout as sleep } from "node:timers/promises";
import { type PipelineProcess, waitFor } from "../../tools/kafka/pipeline_process.ts";
import { cpuSeconds } from "./cpu.ts";

export interface Throughput {
  messagesPerSecond: number;
  /** Processor time for each second of the round. */
  pipelineCores: number;
  brokerCores: number;
}

const WARM_UP_MS = 3000;
const POLL_MS = 50;
const MIN_STEPS = 4;

/**
 * The rate at which a warm pipeline publishes from a backlog. Its count rises in steps of thousands,
 * so a line is fitted to the steps: two readings alone could be out by a whole one.
 */
export async function measureThroughput(
  pipeline: PipelineProcess,
  { seconds, backlog, brokerPid }: { seconds: number; backlog: number; brokerPid: number },
): Promise<Throughput> {
  const published = async () => (await pipeline.metrics()).docl_messages_total;
  await pipeline.ready();
  await waitFor("the first event", async () => await published() > 0);
  await sleep(WARM_UP_MS);

  const used = () => Promise.all([pipeline.pid, brokerPid].map(cpuSeconds));
  const before = await used();
  const steps: [second: number, count: number][] = [];
  const startedAt = performance.now();
  let latest = await published();
  await waitFor("a round to end", async () => {
    const count = await published();
    const second = (performance.now() - startedAt) / 1000;
    // Towards the end, some partitions have run dry.
    if (count > 0.9 * backlog) {
      if (steps.length >= MIN_STEPS) return true;
      throw new Error("The backlog ran out: raise --messages.");
    }
    if (count > latest) steps.push([second, latest = count]);
    return second >= seconds && steps.length >= MIN_STEPS;
  }, { everyMs: POLL_MS, limitMs: (seconds + 120) * 1000 });
  const elapsed = (performance.now() - startedAt) / 1000;
  const [pipelineCores, brokerCores] = (await used()).map((now, i) => (now - before[i]) / elapsed);
  return { messagesPerSecond: slope(steps), pipelineCores, brokerCores };
}

/** Of the least-squares line. */
function slope(points: [number, number][]): number {
  const mean = (of: (x: number, y: number) => number) =>
    points.reduce((sum, [x, y]) => sum + of(x, y), 0) / points.length;
  const middle = mean((x) => x);
  return mean((x, y) => (x - middle) * y) / mean((x) => (x - middle) ** 2);
}
