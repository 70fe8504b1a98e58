import { DocumentError, TooLargeError } from "../document/document.ts";
import { type EarlyWorker, WORKER_SCRIPT } from "./early_worker.ts";
import { limitHeapGrowth } from "./heap.ts";
import type { Answer, EngineChoice, Job, Outcome, Reply, Route } from "./protocol.ts";

/**
 * The most that one message to a Worker holds. A Worker holds two messages' worth, so that it never
 * waits for the next. The slower the model, the more it matters that no Worker hoards documents.
 */
const LOADS = {
  encoder: { documents: 2, characters: Infinity },
  cpu: { documents: 32, characters: 32_000 },
  gpu: { documents: 128, characters: Infinity },
};
/** When all Workers hold this many documents, or can take no more, another is started. */
const BUSY = 4;
/** With nothing tagged in between, this many deaths are no longer put down to documents. */
const MAX_DEATHS_IN_A_ROW = 12;
const GRACE_MS = 2000;

interface Task extends PromiseWithResolvers<Answer> {
  document: Job;
  characters: number;
  /** It was in a Worker that died. Next it runs alone, so that a second death is its own doing. */
  suspect: boolean;
}

interface Member {
  worker: Worker;
  ready: boolean;
  /** In the order sent, which is the order of the replies. */
  jobs: Task[];
  /** Of those jobs. */
  characters: number;
}

export interface PoolOptions {
  /** The most Workers. */
  size: number;
  /** Starts them all at once, rather than as work piles up. */
  eager: boolean;
  /** Reads a route's model, and gives it to `update`. If it rejects, the pool stops. */
  load?(index: number): Promise<void>;
  onDeath?(reason: string): void;
  early?: EarlyWorker;
  /** Runs while the first Worker sets itself up. If it throws, the pool does not start. */
  meanwhile?(): void;
  script?: URL;
}

/** In characters. A document costs about as much as a sentence, beyond its text. */
function workOf({ jobs, characters }: Member): number {
  return characters + 100 * jobs.length;
}

/** Spreads documents over Workers, and replaces those that die. */
export class WorkerPool implements AsyncDisposable {
  engine!: EngineChoice;
  readonly #members = new Set<Member>();
  /** A Set as a queue: it keeps its order, and takes from the front in constant time. */
  #waiting = new Set<Task>();
  readonly #loads: Promise<void>[] = [];
  #maxWorkers = Infinity;
  #deaths = 0;
  #isDispatchDue = false;
  #failure?: Error;

  private constructor(private routes: Route[], private readonly options: PoolOptions) {}

  static async start(routes: Route[], options: PoolOptions): Promise<WorkerPool> {
    const pool = new WorkerPool(routes, options);
    try {
      [pool.engine] = await Promise.all([pool.#spawn(), Promise.try(() => options.meanwhile?.())]);
      if (options.eager) {
        await Promise.all(Array.from({ length: options.size - 1 }, () => pool.#spawn()));
      }
    } catch (error) {
      pool.#stop(error as Error);
      throw error;
    }
    return pool;
  }

  /** Sends Workers the routes that have changed. Documents that wait are tagged by them. */
  update(changed: (Route | undefined)[]): void {
    this.routes = this.routes.map((route, index) => changed[index] ?? route);
    for (const { worker } of this.#members) worker.postMessage({ routes: changed });
  }

  /** A third load waits for each Worker, so that it is sent whole. */
  get concurrency(): number {
    return this.#size * 3 * this.#load.documents;
  }

  get #load(): { documents: number; characters: number } {
    const { encoder, escalation } = this.routes[0].loaded!.model;
    if (encoder ?? escalation?.accurate.encoder) return LOADS.encoder;
    return this.engine.fillsGpu ? LOADS.gpu : LOADS.cpu;
  }

  /** One Worker fills a GPU, unless the user asked for more. */
  get #size(): number {
    return Math.min(
      this.#maxWorkers,
      this.engine.fillsGpu && !this.options.eager ? 1 : this.options.size,
    );
  }

  run(document: Job): Promise<Answer> {
    if (this.#failure) return Promise.reject(this.#failure);
    const { promise, resolve, reject } = Promise.withResolvers<Answer>();
    const characters = document.passages.reduce((sum, { text }) => sum + text.length, 0);
    this.#waiting.add({ promise, resolve, reject, document, characters, suspect: false });
    // Documents that come together are sent together.
    if (!this.#isDispatchDue) queueMicrotask(() => this.#dispatch());
    this.#isDispatchDue = true;
    return promise;
  }

  #dispatch(): void {
    this.#isDispatchDue = false;
    if (this.#failure) return;
    for (let member; (member = this.#freest()) && this.#send(member););
    const members = [...this.#members];
    const allBusy = members.every((member) =>
      member.jobs.length >= BUSY || this.#waiting.size > 0 && member.ready && !this.#hasRoom(member)
    );
    if (members.length < this.#size && (allBusy || this.options.eager)) {
      this.#spawn().then(() => this.#dispatch(), (error) => this.#doWithout(error));
    }
  }

  /** Whether it holds no more than one load. */
  #hasRoom({ jobs, characters }: Member): boolean {
    const load = this.#load;
    return jobs.length === 0 || jobs.length <= load.documents && characters <= load.characters;
  }

  /** Sends it a load, or its share of what waits. Returns whether there was anything to send. */
  #send(member: Member): boolean {
    const load = this.#load, documents: Job[] = [];
    const most = Math.min(load.documents, Math.ceil(this.#waiting.size / this.#members.size));
    let characters = 0;
    for (const job of this.#waiting) {
      if (documents.length >= most || job.suspect && member.jobs.length > 0) break;
      if (documents.length > 0 && characters + job.characters > load.characters) break;
      this.#waiting.delete(job);
      member.jobs.push(job);
      documents.push(job.document);
      characters += job.characters;
      if (job.suspect) break;
    }
    member.characters += characters;
    if (documents.length > 0) member.worker.postMessage(documents);
    return documents.length > 0;
  }

  /** A Worker could not start. Those that run carry on, and no more are tried. */
  #doWithout(error: Error): void {
    if (this.#members.size === 0) return this.#stop(error);
    this.#maxWorkers = this.#members.size;
    this.options.onDeath?.(error.message);
  }

  #freest(): Member | undefined {
    let freest: Member | undefined;
    for (const member of this.#members) {
      if (!member.ready || member.jobs[0]?.suspect || !this.#hasRoom(member)) continue;
      if (!freest || workOf(member) < workOf(freest)) freest = member;
    }
    return freest;
  }

  #spawn(): Promise<EngineChoice> {
    const { early, script = WORKER_SCRIPT } = this.options;
    const member: Member = {
      worker: early?.take() ?? new Worker(script, { type: "module" }),
      ready: false,
      jobs: [],
      characters: 0,
    };
    const started = Promise.withResolvers<EngineChoice>();
    const fail = (reason: string) => {
      this.#members.delete(member);
      member.worker.terminate();
      started.reject(new Error(reason));
    };
    member.worker.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
      if (!this.#members.has(member)) return;
      if (Array.isArray(reply)) this.#finish(member, reply);
      else if ("ready" in reply) {
        member.ready = true;
        started.resolve(reply.ready);
      } else if (member.ready) this.#stop(new Error(reply.failure));
      else fail(reply.failure);
    };
    member.worker.onerror = (event) => {
      event.preventDefault();
      if (member.ready) this.#bury(member, event.message);
      else fail(`cannot start a Worker: ${event.message}`);
    };
    this.#members.add(member);
    // Later Workers must not choose otherwise, or results would depend on which one got a document.
    const [first, ...others] = this.routes, { settings } = first.loaded!;
    const loaded = {
      ...first.loaded,
      settings: { ...settings, engine: this.engine?.name ?? settings.engine },
    };
    member.worker.postMessage({ routes: [{ ...first, loaded }, ...others] });
    return started.promise;
  }

  #finish(member: Member, outcomes: Outcome[]): void {
    this.#deaths = 0;
    member.jobs.splice(0, outcomes.length).forEach((job, i) => {
      const outcome = outcomes[i];
      member.characters -= job.characters;
      if ("answer" in outcome) job.resolve(outcome.answer);
      else if ("needs" in outcome) this.#runWith(outcome.needs, job);
      else if (outcome.isTooLarge) job.reject(new TooLargeError(outcome.failure));
      else job.reject(new DocumentError(`the model failed on this document: ${outcome.failure}`));
    });
    this.#dispatch();
    limitHeapGrowth();
  }

  /** Puts a document back, first in line, once the model that it needs has been sent. */
  async #runWith(route: number, job: Task): Promise<void> {
    await (this.#loads[route] ??= this.options.load!(route).catch((error) => this.#stop(error)));
    if (this.#failure) return job.reject(this.#failure);
    this.#waiting = new Set([job, ...this.#waiting]);
    this.#dispatch();
  }

  #bury(member: Member, reason: string): void {
    if (!this.#members.has(member)) return;
    if (++this.#deaths >= MAX_DEATHS_IN_A_ROW) {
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
    if (this.#isDispatchDue) this.#dispatch();
    this.#failure ??= new Error("cannot tag: the tagger has been disposed of");
    const inHand = [...this.#members].flatMap(({ jobs }) => jobs.map(({ promise }) => promise));
    const patience = Promise.withResolvers();
    const timer = setTimeout(patience.resolve, GRACE_MS);
    await Promise.race([Promise.allSettled(inHand), patience.promise]);
    clearTimeout(timer);
    this.#stop(this.#failure);
  }
}
