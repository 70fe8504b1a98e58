import { Buffer } from "node:buffer";
import { isDeepStrictEqual } from "node:util";
import type { DeadLetter, DocumentEvent } from "../../src/events/events.ts";
import type { Input } from "./workload.ts";

export interface Evidence {
  inputs: Input[];
  /** What a `read_committed` consumer found. */
  events: DocumentEvent[];
  deadLetters: DeadLetter[];
  /** The events that the same inputs give with no faults. */
  reference: DocumentEvent[];
}

export interface Verdict {
  /** Serial numbers of inputs that came out nowhere, more than once, or as the wrong kind. */
  lost: number[];
  repeated: number[];
  misplaced: number[];
  /** Documents whose parts are not numbered 0, 1, 2… in the order of their events. */
  misnumbered: string[];
  /** Documents whose events are not those of the run with no faults. */
  different: string[];
  /** How much was looked at. */
  counts: { messages: number; documents: number; compared: number; comparedInParts: number };
}

export function judge({ inputs, events, deadLetters, reference }: Evidence): Verdict {
  const sightings = Map.groupBy([
    ...events.flatMap(({ messages }) =>
      messages.map(({ meta }) => ({ serial: meta, as: "event" }))
    ),
    ...deadLetters.map((letter) => ({ serial: serialOf(letter), as: "dead-letter" })),
  ], ({ serial }) => serial as number);
  // An exact repeat has the serial number of its original, and only one of them may come out.
  const fates = new Map(inputs.map(({ serial, fate }) => [serial, fate as string]));
  const seen = [...sightings];

  const documents = [...Map.groupBy(events, ({ docId }) => docId)];
  const expected = Map.groupBy(reference, ({ docId }) => docId);
  // Where the clock closed a part, the boundaries depend on timing, and so may the entities.
  const comparable = documents
    .filter(([, parts]) => parts.every(({ closedBy }) => ["last", "size"].includes(closedBy)));
  const differs = ([docId, parts]: [string, DocumentEvent[]]) =>
    !isDeepStrictEqual(parts.map(withoutId), expected.get(docId)?.map(withoutId));

  return {
    lost: [...fates.keys()].filter((serial) => !sightings.has(serial)),
    repeated: seen.filter(([, all]) => all.length > 1).map(([serial]) => serial),
    misplaced: seen.filter(([serial, all]) => all.some(({ as }) => as !== fates.get(serial)))
      .map(([serial]) => serial),
    misnumbered: documents.filter(([, parts]) => parts.some(({ part }, index) => part !== index))
      .map(([docId]) => docId),
    different: comparable.filter(differs).map(([docId]) => docId),
    counts: {
      messages: fates.size,
      documents: documents.length,
      compared: comparable.length,
      comparedInParts: comparable.filter(([, parts]) => parts.length > 1).length,
    },
  };
}

/** What is wrong, in words. Nothing, when delivery was exact. */
export function violations(verdict: Verdict): string[] {
  const findings: [unknown[], string][] = [
    [verdict.lost, "messages were lost"],
    [verdict.repeated, "messages came out more than once"],
    [verdict.misplaced, "messages came out as the wrong kind, or were never sent"],
    [verdict.misnumbered, "documents have wrongly numbered parts"],
    [verdict.different, "documents differ from the run with no faults"],
  ];
  const found = findings.filter(([items]) => items.length > 0)
    .map(([items, what]) => `${items.length} ${what}, such as ${items.slice(0, 5).join(", ")}`);
  if (verdict.counts.comparedInParts === 0) found.push("no document in parts could be compared");
  return found;
}

/** The bytes may be broken JSON, but they start with the number. */
function serialOf({ bytes }: DeadLetter): number {
  return Number(Buffer.from(bytes, "base64").toString().match(/^\{"meta":(\d+)/)?.[1]);
}

/** An id hashes positions in the source, which a file and a topic do not share. Nor has it times. */
function withoutId(event: DocumentEvent): object {
  return { ...event, id: undefined, time: undefined };
}
