// The records of the state topic. Partition n of it belongs to partition n of the input:
//
//   checkpoint         {"version":1,"group":…,"topic":…,"next":…,"pending":[…],
//                       "topicIds":{…},"firstPartitions":…}
//   document:"<id>"    {"version":1,"part":…,"nextSeq":…,"gaps":[…],"digests":[…],"earlier":[…]}
//
// Rising lists are stored as differences, which keeps them short. A reader ignores fields that it
// does not know, so optional ones are added under the same version, and releases can share a group.
import { z } from "../../deps/zod.ts";
import { messageOf } from "../../errors.ts";
import type { Gap } from "../../stream/seq_set.ts";
import { describeIssues } from "../../stream/settings.ts";
import type { Checkpoint, DocumentState, Progress } from "../../stream/transport.ts";

export const STATE_VERSION = 1;

const CHECKPOINT_KEY = "checkpoint";
const DOCUMENT_PREFIX = "document:";

export interface StateRecord {
  key: string;
  /** `null` removes the key. */
  value: string | null;
}

/** Whose checkpoint it is. */
export interface Owner {
  group: string;
  topic: string;
  /** The ids of the pipeline's topics by name, where the brokers give any. */
  topicIds?: TopicIds;
  /** How many partitions the input had when the group first started. */
  firstPartitions?: number;
}

export type TopicIds = Partial<Record<string, string>>;

export interface StoredState {
  checkpoint?: Checkpoint;
  owner?: Owner;
  documents: Map<string, DocumentState>;
  unreadable: { key: string; reason: string }[];
}

const natural = z.int().min(0);

const checkpointSchema = z.object({
  group: z.string(),
  topic: z.string(),
  next: natural,
  pending: z.array(natural).transform(fromDifferences),
  topicIds: z.record(z.string(), z.string()).optional(),
  firstPartitions: natural.optional(),
}).refine(({ next, pending }) => (pending.at(-1) ?? -1) < next, "a pending offset is past next");

const remembered = { seq: natural, endsPart: z.literal(true).optional() };

const documentSchema = z.object({
  part: natural,
  nextSeq: natural,
  gaps: z.array(natural).refine((ends) => ends.length % 2 === 0, "expected pairs")
    .transform((ends) => pairs(fromDifferences(ends))),
  lastSeq: natural.optional(),
  docId: z.string().optional(),
  digests: z.array(z.tuple([natural, z.string()])),
  earlier: z.array(z.union([
    z.object({ ...remembered, text: z.string() }),
    z.object({ ...remembered, tokens: z.array(z.string()) })
      .transform((passage) => ({ ...passage, text: passage.tokens.join(" ") })),
  ])),
});

/** The checkpoint comes last: without a transaction, it must not get ahead of the documents. */
export function encodeProgress({ checkpoint, documents }: Progress, owner: Owner): StateRecord[] {
  const records = Array.from(documents, ([docId, state]): StateRecord => ({
    key: DOCUMENT_PREFIX + JSON.stringify(docId),
    value: state && versioned({
      ...state,
      gaps: toDifferences(state.gaps.flat()),
      earlier: state.earlier.map(({ seq, text, tokens, endsPart }) =>
        tokens ? { seq, tokens, endsPart } : { seq, text, endsPart }
      ),
    }),
  }));
  const { next, pending } = checkpoint;
  const value = versioned({ ...owner, next, pending: toDifferences(pending) });
  return [...records, { key: CHECKPOINT_KEY, value }];
}

/** Folds a partition's records, in their order, as compaction would. */
export class StateReader {
  #latest = new Map<string, string>();

  add({ key, value }: StateRecord): void {
    this.#latest.delete(key);
    if (value !== null) this.#latest.set(key, value);
  }

  get keys(): string[] {
    return [...this.#latest.keys()];
  }

  decode(): StoredState {
    const state: StoredState = { documents: new Map(), unreadable: [] };
    for (const [key, value] of this.#latest) {
      try {
        if (key === CHECKPOINT_KEY) {
          const { next, pending, ...owner } = parse(checkpointSchema, value);
          state.checkpoint = { next, pending };
          state.owner = owner;
        } else if (key.startsWith(`${DOCUMENT_PREFIX}"`)) {
          const docId = JSON.parse(key.slice(DOCUMENT_PREFIX.length));
          state.documents.set(docId, parse(documentSchema, value));
        } else throw new Error("it is not one of docl's");
      } catch (error) {
        state.unreadable.push({ key, reason: messageOf(error) });
      }
    }
    return state;
  }
}

function versioned(fields: object): string {
  return JSON.stringify({ version: STATE_VERSION, ...fields });
}

function parse<T>(schema: z.ZodType<T>, value: string): T {
  const json = JSON.parse(value);
  if (json?.version !== STATE_VERSION) {
    throw new Error(`it has version ${json?.version}, and this docl reads ${STATE_VERSION}`);
  }
  const result = schema.safeParse(json);
  if (!result.success) throw new Error(describeIssues(result.error));
  return result.data;
}

function toDifferences(rising: number[]): number[] {
  return rising.map((value, i) => value - (i > 0 ? rising[i - 1] : 0));
}

function fromDifferences(differences: number[]): number[] {
  let sum = 0;
  return differences.map((difference) => sum += difference);
}

function pairs(ends: number[]): Gap[] {
  return Array.from({ length: ends.length / 2 }, (_, i) => [ends[2 * i], ends[2 * i + 1]]);
}
