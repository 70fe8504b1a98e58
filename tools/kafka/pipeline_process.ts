import { Buffer } from "node:buffer";
import { setTimeout as sleep } from "node:timers/promises";
import { V8_FLAGS } from "../programs.ts";
import { freePorts, LOOPBACK } from "./cluster.ts";

/** A command that runs this checkout's `docl`. The user's `DOCL_*` variables apply to it. */
export function doclCommand(args: string[], options: Deno.CommandOptions = {}): Deno.Command {
  const main = import.meta.resolve("../../src/cli/main.ts");
  return new Deno.Command(Deno.execPath(), {
    ...options,
    args: ["run", "-qA", ...V8_FLAGS, main, ...args],
  });
}

/** Polls until `isMet` holds, or throws an error that says what was being waited for. */
export async function waitFor(
  what: string,
  isMet: () => boolean | Promise<boolean>,
  { limitMs = 300_000, everyMs = 200 } = {},
): Promise<void> {
  const deadline = performance.now() + limitMs;
  while (!await isMet()) {
    if (performance.now() > deadline) throw new Error(`Waited ${limitMs / 1000} s for ${what}`);
    await sleep(everyMs);
  }
}

/** A real `docl pipeline`, watched from outside as an operator would watch it. */
export class PipelineProcess implements AsyncDisposable {
  readonly #child: Deno.ChildProcess;
  readonly #url: string;
  readonly #logFile: string;
  readonly #ended: Promise<Deno.CommandStatus>;
  readonly #kill = () => this.signal("SIGKILL");
  #status?: Deno.CommandStatus;
  #awaited?: { text: string; resolve(): void };

  constructor(flags: string[], { logFile }: { logFile: string }) {
    const address = `${LOOPBACK}:${freePorts(1)[0]}`;
    this.#url = `http://${address}`;
    this.#logFile = logFile;
    const stdio = { stdin: "null", stdout: "null", stderr: "piped" } as const;
    this.#child = doclCommand(["pipeline", ...flags, "--listen", address], stdio).spawn();
    addEventListener("unload", this.#kill);
    const logged = this.#copyLog(Deno.createSync(logFile));
    this.#ended = Promise.all([this.#child.status, logged]).then(([status]) => {
      removeEventListener("unload", this.#kill);
      return this.#status = status;
    });
  }

  get pid(): number {
    return this.#child.pid;
  }

  signal(signal: Deno.Signal): void {
    try {
      this.#child.kill(signal);
    } catch {
      // It has already ended.
    }
  }

  /** Throws if the process has ended. */
  assertAlive(): void {
    if (this.#status) throw this.#failure("ended by itself");
  }

  /** Resolves once it holds its partitions. */
  ready(): Promise<void> {
    return waitFor(`a pipeline to be ready (${this.#logFile})`, async () => {
      this.assertAlive();
      return await this.#get("/readyz").then(() => true, () => false);
    });
  }

  /** Resolves when it next logs `text`. */
  logs(text: string): Promise<void> {
    return new Promise((resolve) => this.#awaited = { text, resolve });
  }

  /** Its Prometheus metrics by name, each summed over its labels. */
  async metrics(): Promise<Record<string, number>> {
    this.assertAlive();
    const sums: Record<string, number> = {};
    for (const [, name, value] of (await this.#get("/metrics")).matchAll(/^(\w+).* (\S+)$/gm)) {
      sums[name] = (sums[name] ?? 0) + Number(value);
    }
    return sums;
  }

  /** Asks it to stop, and throws unless it does so cleanly. */
  async stop(): Promise<void> {
    this.assertAlive();
    this.signal("SIGTERM");
    await waitFor(`a pipeline to stop (${this.#logFile})`, () => !!this.#status, { everyMs: 20 });
    if (!this.#status?.success) throw this.#failure("did not stop cleanly");
  }

  /** kill -9. */
  async [Symbol.asyncDispose](): Promise<void> {
    this.#kill();
    await this.#ended;
  }

  async #copyLog(file: Deno.FsFile): Promise<void> {
    const writer = file.writable.getWriter();
    for await (const bytes of this.#child.stderr) {
      if (this.#awaited && Buffer.from(bytes).includes(this.#awaited.text)) this.#awaited.resolve();
      await writer.write(bytes);
    }
    await writer.close();
  }

  async #get(path: string): Promise<string> {
    const response = await fetch(this.#url + path, { signal: AbortSignal.timeout(10_000) });
    const text = await response.text();
    if (!response.ok) throw new Error(`${path} answered ${response.status}`);
    return text;
  }

  #failure(what: string): Error {
    const { code, signal } = this.#status!;
    const log = Deno.readTextFileSync(this.#logFile).slice(-2000);
    return new Error(
      `A pipeline ${what}, with ${signal ?? `code ${code}`}. Its last words:\n${log}`,
    );
  }
}
