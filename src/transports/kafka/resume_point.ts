import type { Checkpoint, Progress } from "../../stream/transport.ts";
import type { StoredState, TopicIds } from "./checkpoint.ts";
import { KafkaError } from "./client/diagnose.ts";
import { OFFSET_METADATA } from "./committer.ts";
import type { KafkaSettings } from "./options.ts";

/** What the brokers hold about one partition. */
export interface Found {
  partition: number;
  stored: StoredState;
  /** The keys of all stored records, readable or not. */
  keys: string[];
  committed?: { offset: number; metadata: string | null };
  /** The input's first offset, and the one after its last. */
  range: { start: number; end: number };
  topicIds?: TopicIds;
  /** The partition was added to the input after the group's first start. */
  isAdded?: boolean;
}

export interface ResumePoint {
  progress: Progress;
  /** Set when the stored state differs from `progress`: the keys to remove before work starts. */
  replace?: string[];
  /** What was given up. */
  warnings: string[];
}

/** The oldest record that is not yet published. */
export function oldestNeeded({ next, pending }: Checkpoint): number {
  return pending[0] ?? next;
}

/** Decides where a partition carries on. Where that would lose or repeat anything, it throws. */
export function resumePoint(found: Found, settings: KafkaSettings): ResumePoint {
  const point = storedPoint(found, settings);
  const { checkpoint } = point.progress;
  const { start } = found.range;
  if (oldestNeeded(checkpoint) >= start) return point;

  const lost = `offsets ${oldestNeeded(checkpoint)} to ${start - 1}`;
  const warning = overrideDeleted(lost, found.partition, settings);
  const next = Math.max(checkpoint.next, start);
  const pending = checkpoint.pending.filter((offset) => offset >= start);
  return {
    progress: { ...point.progress, checkpoint: { next, pending } },
    replace: point.replace ?? [],
    warnings: [...point.warnings, warning],
  };
}

/** Throws for input that vanished before it was published, or words the warning for skipping it. */
export function overrideDeleted(what: string, partition: number, settings: KafkaSettings): string {
  const cause = `Partition ${partition} of "${settings.from}" has lost ${what} to retention or ` +
    "compaction, before all of it was published.";
  if (settings.skipDeleted) return `${cause} Skipping it.`;
  throw new KafkaError(`${cause} To go on without it, run with --skip-deleted.`);
}

function storedPoint(found: Found, settings: KafkaSettings): ResumePoint {
  const { partition, stored, keys, committed, range, topicIds, isAdded } = found;
  const { checkpoint, owner, documents, unreadable } = stored;
  const { from, group, stateTopic } = settings;
  const where = `partition ${partition} of the state topic "${stateTopic}"`;
  const afresh = (next: number, ...warnings: string[]): ResumePoint => ({
    progress: { checkpoint: { next, pending: [] }, documents: new Map() },
    replace: keys,
    warnings,
  });
  function discard(cause: string): string {
    if (settings.discardCheckpoint) return `${cause} Discarding it.`;
    throw new KafkaError(
      `${cause} To go on without it, run with --discard-checkpoint; events may then repeat.`,
    );
  }

  if (owner && (owner.group !== group || owner.topic !== from)) {
    throw new KafkaError(
      `The checkpoint in ${where} belongs to the group "${owner.group}" reading ` +
        `"${owner.topic}". Give this pipeline its own --group or --state-topic.`,
    );
  }
  if (committed && committed.metadata !== OFFSET_METADATA) {
    const next = Math.min(committed.offset, range.end);
    const warning =
      `The group's offset was reset, so partition ${partition} starts afresh at ${next}.`;
    return checkpoint ? afresh(next, warning) : afresh(next);
  }

  const warnings = unreadable.slice(0, 1).map(({ key, reason }) =>
    discard(`Cannot read the record ${JSON.stringify(key.slice(0, 80))} in ${where}: ${reason}.`)
  );
  if (!checkpoint) {
    const skipsBacklog = settings.start === "end" && !isAdded;
    if (!committed) return afresh(skipsBacklog ? range.end : range.start, ...warnings);
    if (warnings.length === 0) {
      warnings.push(discard(`The group has offsets, but the checkpoint in ${where} is gone.`));
    }
    return afresh(committed.offset <= range.end ? committed.offset : range.start, ...warnings);
  }
  const [idThen, idNow] = [owner?.topicIds?.[from], topicIds?.[from]];
  if (idThen && idNow && idThen !== idNow && checkpoint.next > 0) {
    const cause = `The checkpoint in ${where} is of an earlier topic "${from}": the topic was ` +
      "deleted and made anew.";
    return afresh(range.start, discard(cause));
  }
  if (checkpoint.next > range.end) {
    const cause =
      `The checkpoint in ${where} is at offset ${checkpoint.next}, but "${from}" ends ` +
      `at ${range.end}: the topic was made anew or cut short.`;
    return afresh(range.start, discard(cause));
  }
  if (!committed && !(idThen && idNow) && checkpoint.next > 0) {
    // Without ids, nothing tells expired offsets from a new topic, whose start would be skipped.
    const cause = `The group has no offset for partition ${partition} of "${from}", so the topic ` +
      `may have been made anew since the checkpoint in ${where}. If the offset has only expired, ` +
      `reset it to ${oldestNeeded(checkpoint)}, which keeps the place.`;
    return afresh(range.start, ...warnings, discard(cause));
  }
  const replace = unreadable.length > 0 ? unreadable.map(({ key }) => key) : undefined;
  return { progress: { checkpoint, documents }, replace, warnings };
}

/** The topics that have another id than they had, and so have lost all that was in them. */
export function recreatedTopics(then: TopicIds = {}, now: TopicIds): string[] {
  return Object.keys(now).filter((topic) =>
    Object.hasOwn(then, topic) && then[topic] !== now[topic]
  );
}
