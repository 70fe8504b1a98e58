// How the workload's articles are written to the topic.
import { Buffer } from "node:buffer";
import type { Random } from "../../src/random.ts";
import { ARTICLE_SCHEMA, type StandInRegistry } from "../registry/stand_in.ts";
import { TOPICS } from "./stage.ts";

/** Its `author` is a serial number, by which the checker follows it. */
export interface Item {
  /** Only a table's row has it, and is then known by it. */
  id?: number;
  url: string;
  title: string;
  content: string;
  author: string;
}

export interface Wire {
  isTable: boolean;
  key(item: Item): Buffer;
  /** `before` is the version that it corrects. */
  version(item: Item, before?: Item): Buffer;
  /** The values that withdraw an article, each of which gives a retraction. */
  deletion(item: Item): (Buffer | null)[];
}

const LATER_SCHEMA = {
  ...ARTICLE_SCHEMA,
  fields: [{ name: "views", type: "long", default: 0 }, ...ARTICLE_SCHEMA.fields],
};

/** A news API's items in two Avro schemas, with Avro keys and tombstones. */
export function avroWire(registry: StandInRegistry, random: Random): Wire {
  const writeKey = registry.avroWriter(`${TOPICS.input}-key`, "string");
  const writers = [ARTICLE_SCHEMA, LATER_SCHEMA]
    .map((schema) => registry.avroWriter(`${TOPICS.input}-value`, schema));
  return {
    isTable: false,
    key: ({ url }) => writeKey(url),
    version: (item) => random.pick(writers)(item),
    deletion: () => [null],
  };
}

const field = (field: string, type: string) => ({ type, optional: false, field });
const struct = (name: string, fields: object[]) => ({ type: "struct", fields, name });

const KEY = struct("cms.public.articles.Key", [field("id", "int32")]);
const ROW = struct("cms.public.articles.Value", [
  field("id", "int32"),
  ...["url", "title", "content", "author"].map((name) => field(name, "string")),
]);
const SOURCE = { connector: "postgresql", name: "cms", db: "cms", table: "articles" };
const ENVELOPE = struct("cms.public.articles.Envelope", [
  { ...ROW, optional: true, field: "before" },
  { ...ROW, optional: true, field: "after" },
  {
    ...struct("Source", Object.keys(SOURCE).map((name) => field(name, "string"))),
    field: "source",
  },
  field("op", "string"),
  field("ts_ms", "int64"),
]);

/** A table's changes as Debezium sends them through JsonConverter: half with their schema. */
export function debeziumWire(random: Random): Wire {
  const json = (value: object) => Buffer.from(JSON.stringify(value));
  let time = Date.UTC(2026, 0, 1);
  function change(op: string, before: Item | null, after: Item | null): Buffer {
    const payload = { before, after, source: SOURCE, op, ts_ms: time += 1000 };
    return json(random.next() < 0.5 ? { schema: ENVELOPE, payload } : payload);
  }
  return {
    isTable: true,
    key: ({ id }) => json({ schema: KEY, payload: { id } }),
    // `r` is a row from a snapshot.
    version: (item, before) => change(before ? "u" : random.pick(["c", "r"]), before ?? null, item),
    deletion: (item) => [change("d", item, null), null],
  };
}
