import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Admin } from "../../src/deps/kafkajs.ts";
import { connectAdmin } from "../../src/transports/kafka/client/connection.ts";
import { diagnose } from "../../src/transports/kafka/client/diagnose.ts";
import type { LocalCluster } from "../kafka/cluster.ts";
import { PipelineProcess, waitFor } from "../kafka/pipeline_process.ts";

export const TOPICS = { input: "news", events: "entities", deadLetters: "dead-letters" };
export const PARTITIONS = 3;
export const CLIENT_ID = "chaos-pipeline";
export const SESSION_TIMEOUT_MS = 3000;

const GROUP = "chaos";
const IDLE_MS = 6000;
const ADMIN_ATTEMPTS = 1200;

/** The brokers and the pipelines that faults happen to. */
export class Stage implements AsyncDisposable {
  readonly pipelines: PipelineProcess[] = [];
  inputPartitions = PARTITIONS;
  #started = 0;
  #admin?: Admin;

  constructor(
    readonly cluster: LocalCluster,
    private readonly options: { folder: string; flags: string[] },
  ) {}

  startPipeline(): void {
    const { folder, flags: scenarioFlags } = this.options;
    const flags = [
      ...["--brokers", this.cluster.brokers.join(), "--group", GROUP],
      ...["--from", TOPICS.input, "--to", TOPICS.events, "--dead-letter", TOPICS.deadLetters],
      ...["--session-timeout-ms", `${SESSION_TIMEOUT_MS}`, "--idle-ms", `${IDLE_MS}`],
      // The first pipelines are ready before any input, so this may skip nothing.
      ...["--start", "end", "--client-id", CLIENT_ID],
      ...["--log-level", "debug", ...scenarioFlags],
    ];
    const logFile = join(folder, `pipeline-${++this.#started}.log`);
    this.pipelines.push(new PipelineProcess(flags, { logFile }));
  }

  /** Takes a pipeline off the list, because it is about to be ended on purpose. */
  release(pipeline: PipelineProcess): PipelineProcess {
    pipeline.assertAlive();
    return this.pipelines.splice(this.pipelines.indexOf(pipeline), 1)[0];
  }

  /** Runs an admin request, again and again while the cluster is in no state to answer. */
  async ask<T>(request: (admin: Admin) => Promise<T>): Promise<T> {
    for (let attempt = 1;; attempt++) {
      try {
        return await request(this.#admin ??= await connectAdmin({ brokers: this.cluster.brokers }));
      } catch (error) {
        await this.#dropAdmin();
        if (attempt === ADMIN_ATTEMPTS || !diagnose(error).transient) throw error;
        await sleep(250);
      }
    }
  }

  /** Resolves once every pipeline is ready and every partition of the output has grown. */
  async progress(): Promise<void> {
    await Promise.all(this.pipelines.map((pipeline) => pipeline.ready()));
    const before = await this.#ends(TOPICS.events);
    await this.#waitFor("new events in every partition", async () => {
      return (await this.#ends(TOPICS.events)).every((end, partition) => end > before[partition]);
    });
  }

  /** Resolves once the group's offsets are at the input's end, so that no document is open. */
  async drained(): Promise<void> {
    const ends = await this.#ends(TOPICS.input);
    await this.#waitFor("the pipelines to publish all of their input", async () => {
      const [{ partitions }] = await this.ask((admin) =>
        admin.fetchOffsets({ groupId: GROUP, topics: [TOPICS.input] })
      );
      return partitions.length === ends.length &&
        partitions.every(({ partition, offset }) => Number(offset) === ends[partition]);
    });
  }

  /** Resolves once every partition is on all three brokers, so that one of them can be spared. */
  replicated(): Promise<void> {
    return this.#waitFor("the replicas to catch up", async () => {
      const { topics } = await this.ask((admin) => admin.fetchTopicMetadata());
      return topics.every(({ partitions }) => partitions.every(({ isr }) => isr.length === 3));
    });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.pipelines.map((pipeline) => pipeline[Symbol.asyncDispose]()));
    await this.#dropAdmin();
  }

  #waitFor(what: string, isMet: () => Promise<boolean>): Promise<void> {
    return waitFor(what, () => {
      for (const pipeline of this.pipelines) pipeline.assertAlive();
      return isMet();
    });
  }

  async #ends(topic: string): Promise<number[]> {
    const offsets = await this.ask((admin) => admin.fetchTopicOffsets(topic));
    return offsets.sort((a, b) => a.partition - b.partition).map(({ high }) => Number(high));
  }

  async #dropAdmin(): Promise<void> {
    await this.#admin?.disconnect();
    this.#admin = undefined;
  }
}
