import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { runKafkaTool } from "../../tools/kafka/java.ts";
import { describe, it } from "../support/bdd.ts";
import { collectRecords } from "../support/stream.ts";

describe("what Kafka Connect's JsonConverter writes", () => {
  it("gives the row's article, and a retraction for a delete or a tombstone", async () => {
    const program = fileURLToPath(import.meta.resolve("./Connect.java"));
    const lines = (await runKafkaTool(program, { args: [] })).split(/\r?\n/).filter(Boolean);
    const { events, deadLetters, warnings } = await collectRecords(lines.map((line) => {
      const [key, value] = line.split("\t");
      return { key, value: value || null };
    }));
    assert.deepEqual([deadLetters, warnings], [[], []]);
    assert.deepEqual(new Set(events.map(({ docId }) => docId)), new Set(["9007199254740993"]));
    const article = "Dam opens,In Gyor.";
    const expected = [article, article, "retraction", "retraction", "retraction"];
    assert.deepEqual(
      events.map(({ kind, messages }) => messages?.map(({ text }) => text).join() ?? kind),
      [...expected, ...expected],
    );
  });
});
