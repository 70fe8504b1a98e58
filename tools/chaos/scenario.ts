import type { Buffer } from "node:buffer";
import { join } from "node:path";
import type { DeadLetter, DocumentEvent, PublishedEvent } from "../../src/events/events.ts";
import { Random } from "../../src/random.ts";
import type { KeyedRecord } from "../../src/transports/kafka/client/writer.ts";
import { doclCommand } from "../kafka/pipeline_process.ts";
import { StandInRegistry } from "../registry/stand_in.ts";
import {
  type ArticleEvidence,
  type ArticleInput,
  articleViolations,
  ArticleWorkload,
} from "./articles.ts";
import { judge, violations } from "./check.ts";
import { avroWire, debeziumWire } from "./wires.ts";
import { type Input, PART_MESSAGES, Workload } from "./workload.ts";

export interface Source<T extends KeyedRecord> {
  /** A record that the check notices if it comes out. */
  decoy: KeyedRecord;
  /** About as much work as `count` short messages. */
  take(count: number): T[];
  /** The records that complete the input. */
  finish(): T[];
}

export interface Outcome {
  /** What is wrong. */
  findings: string[];
  /** How much was looked at. */
  input: string;
  compared: string;
}

/** What a chaos run sends, how its pipelines read that, and how their output is judged. */
export interface Scenario<T extends KeyedRecord = KeyedRecord> extends AsyncDisposable {
  source: Source<T>;
  flags: string[];
  decode(event: Buffer): PublishedEvent;
  judge(
    found: { inputs: T[]; events: PublishedEvent[]; deadLetters: DeadLetter[] },
  ): Promise<Outcome>;
}

/** The share of its requests that the schema registry fails. */
const REGISTRY_FAILURES = 0.2;
/** Nothing tells the pipelines that the records are articles. */
const ARTICLE_FLAGS = ["--workers", "1"];

export function messageScenario(seed: number, folder: string): Scenario<Input> {
  const flags = ["--max-messages", `${PART_MESSAGES}`, "--workers", "1"];
  return {
    source: new Workload(new Random(seed)),
    flags,
    decode: (event) => JSON.parse(`${event}`),
    async judge({ inputs, events, deadLetters }) {
      const reference = await runWithoutFaults(inputs.map(({ value }) => value), flags, folder);
      const verdict = judge({ inputs, events: events as DocumentEvent[], deadLetters, reference });
      const { messages, documents, compared, comparedInParts } = verdict.counts;
      return {
        findings: violations(verdict),
        input: `${messages} messages of ${documents} documents`,
        compared:
          `${compared} documents with the run with no faults, ${comparedInParts} in several parts`,
      };
    },
    [Symbol.asyncDispose]: () => Promise.resolve(),
  };
}

/** Articles and events in Avro, through a registry that often fails. */
export function avroScenario(
  seed: number,
  folder: string,
  texts?: string[][],
): Scenario<ArticleInput> {
  const registry = new StandInRegistry();
  const luck = new Random(seed);
  registry.fault = () =>
    luck.next() < REGISTRY_FAILURES ? new Response(null, { status: 503 }) : undefined;
  const random = new Random(seed);
  return {
    source: new ArticleWorkload(random, avroWire(registry, random), texts),
    flags: [...ARTICLE_FLAGS, "--schema-registry", registry.url, "--output-format", "avro"],
    decode: (event) => registry.readAvro(event) as PublishedEvent,
    judge: (found) => judgeArticles(found, folder),
    [Symbol.asyncDispose]: () => registry[Symbol.asyncDispose](),
  };
}

/** A table of articles in Debezium's envelope. */
export function debeziumScenario(
  seed: number,
  folder: string,
  texts?: string[][],
): Scenario<ArticleInput> {
  const random = new Random(seed);
  return {
    source: new ArticleWorkload(random, debeziumWire(random), texts),
    flags: ARTICLE_FLAGS,
    decode: (event) => JSON.parse(`${event}`),
    judge: (found) => judgeArticles(found, folder),
    [Symbol.asyncDispose]: () => Promise.resolve(),
  };
}

async function judgeArticles(
  found: Omit<ArticleEvidence, "reference">,
  folder: string,
): Promise<Outcome> {
  const { version = [], deletion = [], cut = [] } = Object.groupBy(
    found.inputs,
    ({ kind }) => kind,
  );
  const lines = version.map(({ item }) => JSON.stringify(item));
  const reference = await runWithoutFaults(lines, ARTICLE_FLAGS, folder);
  const articles = new Set(version.map(({ docId }) => docId)).size;
  const tombstones = deletion.filter(({ value }) => !value).length;
  const languages = [...Map.groupBy(reference, ({ language }) => language ?? "unknown")]
    .map(([language, all]) => `${language}: ${all.length}`).sort();
  return {
    findings: articleViolations({ ...found, reference }),
    input: `${articles} articles, ${version.length - articles} corrections, ${tombstones} ` +
      `deletions and ${cut.length} cut records`,
    compared: `${reference.length} versions with the run with no faults (${languages.join(", ")})`,
  };
}

/** The same input through one undisturbed pipeline, from a file. */
async function runWithoutFaults(
  lines: string[],
  flags: string[],
  folder: string,
): Promise<DocumentEvent[]> {
  const file = join(folder, "input.jsonl");
  await Deno.writeTextFile(file, lines.map((line) => `${line}\n`).join(""));
  const { stdout, stderr } = await doclCommand(["pipeline", "--input", file, ...flags]).output();
  await Deno.writeFile(join(folder, "reference.jsonl"), stdout);
  const decoder = new TextDecoder();
  // Its exit code says nothing: the dead letters make it 1.
  if (stdout.length === 0) {
    throw new Error(`The run with no faults failed: ${decoder.decode(stderr)}`);
  }
  return decoder.decode(stdout).trimEnd().split("\n").map((line) => JSON.parse(line));
}
