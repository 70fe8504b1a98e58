import { DocumentError, type DocumentInput, type TaggedDocument } from "../document/document.ts";
import type { EngineChoice, Reply, WorkerSetup } from "./protocol.ts";

/** Documents that one Worker holds at a time: enough that it never waits for the next. */
const DEPTH = { plain: 4, packing: 256 };
/** With nothing tagged in between, this many deaths are no longer put down to documents. */
const MOST_DEATHS_IN_A_ROW = 12;
const GRACE_MS = 2000;

interface Job extends PromiseWithResolvers<TaggedDocument> {
  document: DocumentInput;
  /** It was in a Worker that died. Next it runs alone, so that a second death is its own doing. */
  suspect: boolean;
}

interface Member {
  worker: Worker;
  ready: boolean;
  /** In the order sent, which is the order of the replies. */
  jobs: Job[];
}

export interface PoolOptions {
  /** The most Workers. */
  size: number;
  /** Starts them all at once, rather than as work piles up. */
  eager: boolean;
  onDeath?(reason: string): void;
  script?: URL;
}

/** Spreads documents over Workers, and replaces those that die. */
export class WorkerPool implements AsyncDisposable {
  engine!: EngineChoice;
  readonly #members = new Set<Member>();
  /** A Set as a queue: it keeps its order, and takes from the front in constant time. */
  #waiting = new Set<Job>();
  #mostWorkers = Infinity;
  #deaths = 0;
  #failure?: Error;

  private constructor(private setup: WorkerSetup, private readonly options: PoolOptions) {}

  static async start(setup: WorkerSetup, options: PoolOptions): Promise<WorkerPool> {
    const pool = new WorkerPool(setup, options);
    try {
      pool.engine = await pool.#spawn();
      // Later Workers must not choose otherwise, or results would depend on which one got a document.
      pool.setup = { ...setup, settings: { ...setup.settings, engine: pool.engine.name } };
      if (options.eager) {
        await Promise.all(Array.from({ length: options.size - 1 }, () => pool.#spawn()));
      }
    } catch (error) {
      pool.#stop(error as Error);
      throw error;
    }
    return pool;
  }

  get concurrency(): number {
    return this.#size * this.#depth;
  }

  get #depth(): number {
    return this.engine.packs ? DEPTH.packing : DEPTH.plain;
  }

  /** One Worker fills a GPU, unless the user asked for more. */
  get #size(): number {
    return Math.min(
      this.#mostWorkers,
      this.engine.packs && !this.options.eager ? 1 : this.options.size,
    );
  }

  run(document: DocumentInput): Promise<TaggedDocument> {
    if (this.#failure) return Promise.reject(this.#failure);
    const job = { ...Promise.withResolvers<TaggedDocument>(), document, suspect: false };
    this.#waiting.add(job);
    this.#dispatch();
    return job.promise;
  }

  #dispatch(): void {
    if (this.#failure) return;
    for (const job of this.#waiting) {
      const member = this.#freest();
      if (!member || member.jobs.length >= (job.suspect ? 1 : this.#depth)) break;
      this.#waiting.delete(job);
      member.worker.postMessage(job.document);
      member.jobs.push(job);
    }
    const members = [...this.#members];
    const allBusy = members.every(({ jobs }) => jobs.length >= this.#depth);
    if (members.length < this.#size && (allBusy || this.options.eager)) {
      this.#spawn().then(() => this.#dispatch(), (error) => this.#doWithout(error));
    }
  }

  /** A Worker could not start. Those that run carry on, and no more are tried. */
  #doWithout(error: Error): void {
    if (this.#members.size === 0) return this.#stop(error);
    this.#mostWorkers = this.#members.size;
    this.options.onDeath?.(error.message);
  }

  #freest(): Member | undefined {
    let freest: Member | undefined;
    for (const member of this.#members) {
      if (!member.ready || member.jobs[0]?.suspect) continue;
      if (!freest || member.jobs.length < freest.jobs.length) freest = member;
    }
    return freest;
  }

  #spawn(): Promise<EngineChoice> {
    const script = this.options.script ?? new URL("./worker.ts", import.meta.url);
    const member: Member = {
      worker: new Worker(script, { type: "module" }),
      ready: false,
      jobs: [],
    };
    const started = Promise.withResolvers<EngineChoice>();
    const fail = (reason: string) => {
      this.#members.delete(member);
      member.worker.terminate();
      started.reject(new Error(reason));
    };
    member.worker.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
      if (!this.#members.has(member)) return;
      if ("ready" in reply) {
        member.ready = true;
        started.resolve(reply.ready);
      } else if (member.ready) this.#finish(member.jobs.shift()!, reply);
      else if ("failure" in reply) fail(reply.failure);
    };
    member.worker.onerror = (event) => {
      event.preventDefault();
      if (member.ready) this.#bury(member, event.message);
      else fail(`cannot start a Worker: ${event.message}`);
    };
    this.#members.add(member);
    member.worker.postMessage(this.setup);
    return started.promise;
  }

  #finish(job: Job, reply: Exclude<Reply, { ready: unknown }>): void {
    this.#deaths = 0;
    if ("entities" in reply) job.resolve(reply);
    else job.reject(new DocumentError(`the model failed on this document: ${reply.failure}`));
    this.#dispatch();
  }

  #bury(member: Member, reason: string): void {
    if (!this.#members.has(member)) return;
    if (++this.#deaths >= MOST_DEATHS_IN_A_ROW) {
      return this.#stop(new Error(`Workers keep dying, whatever the document: ${reason}`));
    }
    this.#members.delete(member);
    member.worker.terminate();
    this.options.onDeath?.(reason);
    const retried = member.jobs.filter(({ suspect }) => !suspect);
    if (member.jobs[0]?.suspect) {
      member.jobs[0].reject(new DocumentError(`this document twice crashed a Worker: ${reason}`));
    }
    for (const job of retried) job.suspect = true;
    this.#waiting = new Set([...retried, ...this.#waiting]);
    this.#dispatch();
  }

  #stop(reason: Error): void {
    this.#failure ??= reason;
    const members = [...this.#members];
    for (const job of [...members.flatMap(({ jobs }) => jobs), ...this.#waiting]) {
      job.reject(this.#failure);
    }
    for (const { worker } of members) worker.terminate();
    this.#members.clear();
    this.#waiting.clear();
  }

  /** Workers get a moment to finish: a process that exits under running native code can crash. */
  async [Symbol.asyncDispose](): Promise<void> {
    this.#failure ??= new Error("cannot tag: the tagger has been disposed of");
    const inHand = [...this.#members].flatMap(({ jobs }) => jobs.map(({ promise }) => promise));
    const patience = Promise.withResolvers();
    const timer = setTimeout(patience.resolve, GRACE_MS);
    await Promise.race([Promise.allSettled(inHand), patience.promise]);
    clearTimeout(timer);
    this.#stop(this.#failure);
  }
}
