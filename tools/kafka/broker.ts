import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { kafkaCommand, runKafkaTool } from "./java.ts";

/** Kafka's own settings, by the names they have in `server.properties`. */
export type Settings = Record<string, string | number | boolean>;

const START_TIMEOUT_MS = 300_000;
const STARTED = "Kafka Server started";

/** One Kafka process and its folder. It can be stopped and started again over the same data. */
export class LocalBroker {
  readonly logFile: string;
  readonly #folder: string;
  readonly #settingsFile: string;
  #process?: Deno.ChildProcess;

  constructor(readonly id: number, folder: string) {
    this.#folder = folder;
    this.#settingsFile = join(folder, "server.properties");
    this.logFile = join(folder, "kafka.log");
  }

  /** While it runs. */
  get pid(): number | undefined {
    return this.#process?.pid;
  }

  /** Writes the settings and formats the storage, unless it holds data from an earlier run. */
  async prepare(settings: Settings, formatArguments: string[]): Promise<void> {
    await Deno.mkdir(this.#folder, { recursive: true });
    const all = { ...settings, "node.id": this.id, "log.dirs": join(this.#folder, "data") };
    const lines = Object.entries(all).map(([name, value]) =>
      `${name}=${String(value).replaceAll("\\", "\\\\").replaceAll("\n", "\\n")}\n`
    );
    await Deno.writeTextFile(this.#settingsFile, lines.join(""));
    await runKafkaTool("kafka.tools.StorageTool", {
      args: ["format", "--ignore-formatted", "--config", this.#settingsFile, ...formatArguments],
    });
  }

  /** Resolves once the broker serves clients. */
  async start(): Promise<void> {
    await Deno.writeTextFile(this.logFile, "");
    const command = await kafkaCommand("kafka.Kafka", {
      args: [this.#settingsFile],
      stdin: "null",
      stdout: "null",
      stderr: "null",
      logging: { logFile: this.logFile, "log.kafka.server.KafkaRaftServer": "info" },
    });
    const process = this.#process = command.spawn();
    process.unref();
    process.status.then(() => {
      if (this.#process === process) this.#process = undefined;
    });

    const deadline = Date.now() + START_TIMEOUT_MS;
    while (!(await Deno.readTextFile(this.logFile)).includes(STARTED)) {
      if (!this.#process || Date.now() > deadline) {
        await this.stop("SIGKILL");
        throw new Error(`Kafka did not start. ${await this.endOfLog()}`);
      }
      await sleep(100);
    }
  }

  async endOfLog(): Promise<string> {
    return `The end of its log:\n${(await Deno.readTextFile(this.logFile)).slice(-3000)}`;
  }

  /** Resolves when the process has ended, for whatever reason. */
  async ended(): Promise<void> {
    this.#process?.ref();
    await this.#process?.status;
  }

  /** Freezes the process for a while, as a long pause of its machine would. */
  async freeze(ms: number): Promise<void> {
    this.#process?.kill("SIGSTOP");
    await sleep(ms);
    this.#process?.kill("SIGCONT");
  }

  /** SIGTERM hands the broker's partitions over first; SIGKILL is a crash. */
  stop(signal: "SIGTERM" | "SIGKILL"): Promise<void> {
    try {
      this.#process?.kill(signal);
    } catch {
      // It has just ended by itself.
    }
    return this.ended();
  }
}
