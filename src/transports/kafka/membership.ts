import type { Consumer } from "../../deps/kafkajs.ts";
import type { Logger } from "../../log.ts";
import { Changes, unlessAborted } from "../../stream/waiting.ts";
import { createClient } from "./client/connection.ts";
import { KafkaError } from "./client/diagnose.ts";
import type { GroupOffset } from "./committer.ts";
import type { KafkaSettings } from "./options.ts";

/** What the group's coordinator has given this process. */
export interface Assignment {
  partitions: number[];
  /** A new id means that the group went on without this process for a while. */
  memberId: string;
}

/** How soon partitions that were added to the input are noticed. */
const METADATA_MAX_AGE_MS = 30_000;

/** What KafkaJS allows a join beyond the rebalance timeout. */
const JOIN_MARGIN_MS = 5_000;

/**
 * This process's place in the consumer group. KafkaJS's consumer joins, rejoins and sends
 * heartbeats; it stays paused, since each partition is fetched by its own `LogReader`. So however
 * far the tagger falls behind, it costs no membership.
 */
export class Membership {
  #settings: KafkaSettings;
  #logger: Logger;
  #consumer?: Consumer;
  #signsOfLife = new Changes();

  constructor(settings: KafkaSettings, logger: Logger) {
    this.#settings = settings;
    this.#logger = logger;
  }

  /** Stays in the group until `leave` aborts, or rejects when the connection to it is lost. */
  async hold(onAssignment: (assignment: Assignment) => void, leave: AbortSignal): Promise<void> {
    const { group, from, sessionTimeoutMs } = this.#settings;
    const heartbeatInterval = Math.floor(Math.min(1000, sessionTimeoutMs / 6));
    const consumer = (await createClient(this.#settings, this.#logger)).consumer({
      groupId: group,
      allowAutoTopicCreation: false,
      sessionTimeout: sessionTimeoutMs,
      rebalanceTimeout: sessionTimeoutMs,
      heartbeatInterval,
      // A paused consumer sleeps this long between its chances to send a heartbeat.
      maxWaitTimeInMs: Math.min(200, heartbeatInterval),
      metadataMaxAge: METADATA_MAX_AGE_MS,
      retry: { retries: 8, restartOnFailure: () => Promise.resolve(false) },
    });
    const crash = Promise.withResolvers<{ error: unknown }>();
    const { CRASH, GROUP_JOIN, HEARTBEAT } = consumer.events;
    // If a rejoin fails once KafkaJS has dropped its member id, it neither tries again nor sends
    // heartbeats, and reports nothing.
    const silenceMs = 2 * sessionTimeoutMs + JOIN_MARGIN_MS;
    const giveUp = () => {
      const message = `The group's coordinator has not been heard from for ${silenceMs / 1000} s.`;
      crash.resolve({ error: new KafkaError(message, { transient: true }) });
    };
    let watchdog: ReturnType<typeof setTimeout> | undefined;
    const noteLife = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(giveUp, silenceMs);
      this.#signsOfLife.notify();
    };
    const listeners = [
      consumer.on(HEARTBEAT, noteLife),
      consumer.on(GROUP_JOIN, ({ payload: { memberId, memberAssignment } }) => {
        onAssignment({ memberId, partitions: memberAssignment[from] ?? [] });
        noteLife();
      }),
    ];
    consumer.on(CRASH, ({ payload }) => crash.resolve(payload));
    consumer.on(GROUP_JOIN, () => consumer.pause([{ topic: from }]));
    try {
      await consumer.connect();
      await consumer.subscribe({ topics: [from] });
      this.#consumer = consumer;
      await consumer.run({ autoCommit: false });
      const crashed = await unlessAborted(crash.promise, leave);
      if (crashed) throw crashed.error;
    } finally {
      this.#consumer = undefined;
      for (const remove of listeners) remove();
      clearTimeout(watchdog);
      // A consumer that is stuck in a request would hold up the next one.
      await unlessAborted(consumer.disconnect().catch(() => {}), AbortSignal.timeout(silenceMs));
    }
  }

  /** Resolves when the coordinator next shows that this process is still a member. */
  confirmed(): Promise<void> {
    return this.#signsOfLife.wait();
  }

  /** The checkpoint is what counts, so an offset that a rebalance refuses is no failure. */
  async commitOffset(offset: GroupOffset): Promise<void> {
    try {
      await this.#consumer?.commitOffsets([{ topic: this.#settings.from, ...offset }]);
    } catch (error) {
      this.#logger.debug("could not commit the group's offset", { ...offset, error });
    }
  }
}
