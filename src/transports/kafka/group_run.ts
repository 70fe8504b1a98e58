import type { LogFields } from "../../log.ts";
import { retry } from "../../retry.ts";
import type { TransportContext } from "../../stream/transport.ts";
import { Changes, unlessAborted } from "../../stream/waiting.ts";
import { diagnose, explain, hasErrorType, KafkaError } from "./client/diagnose.ts";
import { checkInput, type Layout, missingTopics, prepareTopics } from "./layout.ts";
import { type Assignment, Membership } from "./membership.ts";
import type { KafkaSettings } from "./options.ts";
import { watchOutput } from "./output_watch.ts";
import { Pace } from "./pace.ts";
import { PartitionSession } from "./partition_session.ts";
import { brokers, Stall } from "./stall.ts";

/** How long a stop waits for the work in hand. What is dropped then is done by the next run. */
const STOP_GRACE_MS = 10_000;

/** How long it then waits for the brokers to be told. */
const LEAVE_GRACE_MS = 3_000;

const FENCED = "A commit was refused: another process took the partition, or the transaction " +
  "timed out. Its work is dropped and done again.";

/** This process's work on one partition, over as many sessions as failures make it take. */
interface Claim {
  state: "opening" | "running" | "done";
  revoke: AbortController;
  pace: Pace;
  /** Runs from the start or a failure until a session is reading. */
  opening: Stall;
  /** How far the latest session got. */
  offset?: number;
}

/** Runs the partitions that the group gives to this process, and retries what waiting can fix. */
export class GroupRun {
  #settings: KafkaSettings;
  #context: TransportContext;
  #membership: Membership;
  #claims = new Map<number, Claim>();
  #tasks = new Set<Promise<void>>();
  #memberId?: string;
  #layout?: Promise<Layout>;
  #changes = new Changes();
  #leave = new AbortController();
  #failure?: { error: unknown };
  #warnings = new Set<string>();

  constructor(settings: KafkaSettings, context: TransportContext) {
    this.#settings = settings;
    this.#context = context;
    this.#membership = new Membership(settings, context.logger);
  }

  async run(): Promise<void> {
    const { signal, logger } = this.#context;
    const { from, to, group, delivery } = this.#settings;
    // Not retried: at the start, a cluster that cannot be reached is more likely a wrong setting.
    await unlessAborted(checkInput(this.#settings, logger), signal).catch((error) => {
      throw explain(error, this.#settings);
    });
    if (signal.aborted) return;
    logger.info("joining the group", { group, from, to, delivery });
    this.#spawn(this.#keepMembership());

    while (!signal.aborted && !this.#failure && !this.#isDrained()) {
      await unlessAborted(this.#changes.wait(), signal);
    }
    await this.#waitUntil(() => !!this.#failure || this.#all("opening", "done"), STOP_GRACE_MS);
    this.#leave.abort();
    this.#revokeAll();
    await this.#waitUntil(() => this.#tasks.size === 0, LEAVE_GRACE_MS);
    if (this.#failure) throw this.#failure.error;
  }

  #all(...states: Claim["state"][]): boolean {
    return this.#claims.values().every(({ state }) => states.includes(state));
  }

  #isDrained(): boolean {
    return this.#settings.drain && this.#memberId !== undefined && this.#all("done");
  }

  #changed(): void {
    const isMember = this.#memberId !== undefined && !this.#context.signal.aborted;
    this.#context.setReady(isMember && this.#all("running", "done"));
    this.#changes.notify();
  }

  async #waitUntil(isMet: () => boolean, limitMs: number): Promise<void> {
    const deadline = performance.now() + limitMs;
    while (!isMet() && performance.now() < deadline) {
      await this.#changes.wait(deadline - performance.now());
    }
  }

  #spawn(work: Promise<void>): void {
    const task = work.catch((error) => void (this.#failure ??= { error })).then(() => {
      this.#tasks.delete(task);
      this.#changed();
    });
    this.#tasks.add(task);
  }

  #currentLayout(): Promise<Layout> {
    return this.#layout ??= prepareTopics(this.#settings, this.#context.logger);
  }

  async #keepMembership(): Promise<void> {
    const { signal } = this.#leave;
    await retry(() => this.#membership.hold((assignment) => this.#assign(assignment), signal), {
      signal,
      onFailure: (error, { waitMs }) => {
        if (signal.aborted) return;
        this.#revokeAll();
        this.#logOrThrow(error, waitMs);
      },
    });
  }

  /** A partition that stays keeps running: had anyone else held it, its next commit is fenced. */
  #assign({ partitions, memberId }: Assignment): void {
    const { signal, logger } = this.#context;
    if (this.#leave.signal.aborted) return;
    logger.info("assigned partitions", { partitions: partitions.toSorted((a, b) => a - b) });
    // The input may have grown since the topics were last looked at.
    if (this.#memberId !== undefined) this.#layout = undefined;
    for (const [partition, { revoke }] of this.#claims) {
      if (memberId === this.#memberId && partitions.includes(partition)) continue;
      revoke.abort();
      this.#claims.delete(partition);
    }
    this.#memberId = memberId;
    for (const partition of partitions) {
      if (this.#claims.has(partition) || signal.aborted) continue;
      const claim: Claim = {
        state: "opening",
        revoke: new AbortController(),
        pace: new Pace(this.#settings.transactionTimeoutMs),
        opening: new Stall(this.#context),
      };
      this.#claims.set(partition, claim);
      this.#spawn(this.#work(partition, claim));
      // One process of the group is enough for this.
      if (partition === 0) {
        this.#spawn(watchOutput(this.#settings, this.#context, claim.revoke.signal));
      }
    }
    this.#changed();
  }

  #revokeAll(): void {
    for (const { revoke } of this.#claims.values()) revoke.abort();
    this.#claims.clear();
    this.#memberId = undefined;
    this.#changed();
  }

  async #work(partition: number, claim: Claim): Promise<void> {
    const quit = AbortSignal.any([claim.revoke.signal, this.#context.signal]);
    using opening = claim.opening;
    let hasFailed = false;
    await retry(async () => {
      // A process that the group has dropped must not fence the partition's new owner.
      if (hasFailed) await unlessAborted(this.#membership.confirmed(), quit);
      if (!quit.aborted) await this.#runSession(partition, claim, quit);
    }, {
      signal: quit,
      onFailure: (error, { waitMs }) => {
        if (claim.revoke.signal.aborted || error === quit.reason) return;
        hasFailed = true;
        claim.state = "opening";
        opening.set(brokers({ topic: this.#settings.from, partition, offset: claim.offset }));
        this.#layout = undefined;
        this.#changed();
        this.#logOrThrow(error, waitMs, partition);
      },
    });
    claim.state = "done";
  }

  async #runSession(partition: number, claim: Claim, quit: AbortSignal): Promise<void> {
    const { logger, waits, passHeaders, process, encoderFor } = this.#context;
    const { pace, opening } = claim;
    const encode = await encoderFor(this.#settings.to, quit).catch((error) => {
      throw quit.aborted ? quit.reason : error;
    });
    opening.set(brokers({ topic: this.#settings.from, partition, offset: claim.offset }));
    const layout = await this.#currentLayout();
    const session = await PartitionSession.create({
      settings: this.#settings,
      layout,
      partition,
      pace,
      logger,
      waits,
      passHeaders,
      encode,
      commitOffset: (offset) => this.#membership.commitOffset(offset),
      warnOnce: (message, fields) => this.#warnOnce(message, fields),
    });
    try {
      const channel = await session.open(opening, quit);
      opening.clear();
      claim.state = "running";
      this.#changed();
      await process(channel, { abandon: claim.revoke.signal });
    } catch (error) {
      throw await this.#nameMissingTopics(await this.#unlessLimitChanged(error, layout));
    } finally {
      claim.offset = session.offset ?? claim.offset;
      // Not waited for: a broker that hangs would hold up the next session.
      this.#spawn(session.close());
    }
  }

  /** Kafka does not say which topic it does not know. */
  async #nameMissingTopics(cause: unknown): Promise<unknown> {
    if (!hasErrorType(cause, "UNKNOWN_TOPIC_OR_PARTITION")) return cause;
    const missing = await missingTopics(this.#settings, this.#context.logger);
    const message = missing.map((topic) => `The topic "${topic}" has been deleted.`).join(" ");
    return message ? new KafkaError(message, { transient: true, cause }) : cause;
  }

  /** A limit that was lowered under a running pipeline only needs to be read again. */
  async #unlessLimitChanged(error: unknown, before: Layout): Promise<unknown> {
    if (!hasErrorType(error, "MESSAGE_TOO_LARGE")) return error;
    const now = await prepareTopics(this.#settings, this.#context.logger);
    const transient = (["events", "deadLetters", "state"] as const)
      .some((topic) => now[topic].maxBytes < before[topic].maxBytes);
    const advice = transient ? "" : " Give the real limit with --max-event-bytes.";
    return new KafkaError(diagnose(error).message + advice, { transient, cause: error });
  }

  /** Logs a failure that waiting may fix. Throws any other. */
  #logOrThrow(error: unknown, retryInMs: number, partition?: number): void {
    const { message, transient } = diagnose(error, this.#settings);
    if (!transient) throw explain(error, this.#settings);
    const isFenced = hasErrorType(error, "INVALID_PRODUCER_EPOCH", "INVALID_TXN_STATE");
    this.#context.logger.warn(isFenced ? FENCED : message, { partition, retryInMs });
  }

  #warnOnce(message: string, fields: LogFields): void {
    if (this.#warnings.has(message)) return;
    this.#warnings.add(message);
    this.#context.logger.warn(message, fields);
  }
}
