import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import manifest from "../../deno.json" with { type: "json" };
import { doclArguments, NAMES, namesIn, parseLines, ROOT, SENTENCE, succeed } from "../cli/run.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";
import { newsTopics } from "../support/topics.ts";
import { documentedPermissions } from "./permissions.ts";

const LABELLED = "-DOCSTART- O\n\nMaria B-PER\nleft O\nLondon B-LOC\n\nMaria B-PER\nwon O\n\n";

const docl = (permissions, ...args) =>
  succeed(Deno.execPath(), doclArguments(args, permissions), { cwd: ROOT });

describe("the documented permissions", () => {
  const scratch = useScratch();
  const messages = () => scratch.write("in.jsonl", JSON.stringify({ docId: "a", text: SENTENCE }));

  it("suffice for files", async () => {
    const permissions = documentedPermissions("`tag`, `eval`, `pipeline` on files");
    for (const command of [["tag"], ["pipeline", "--input"]]) {
      const output = await docl(permissions, ...command, messages());
      assert.deepEqual(parseLines(output).map(namesIn), [NAMES]);
    }
    assert.match(await docl(permissions, "eval", scratch.write("gold.txt", LABELLED)), /F1/);
  });

  it("suffice for the wasm engine, and with --allow-ffi for onnx", async () => {
    const permissions = documentedPermissions("`tag`, `eval`, `pipeline` on files");
    for (const [engine, ...more] of [["wasm"], ["onnx", "--allow-ffi"]]) {
      const output = await docl([...permissions, ...more], "tag", messages(), "--engine", engine);
      assert.deepEqual(parseLines(output).map(namesIn), [NAMES]);
    }
  });

  it("suffice for Kafka", async () => {
    await using topics = await newsTopics();
    const BROKERS = topics.brokers.join(",");
    const onKafka = (use, ...args) =>
      docl(documentedPermissions(use, { BROKERS }), ...args, "--brokers", BROKERS);
    await onKafka("`produce`", "produce", messages(), "--to", topics.from);
    await onKafka(
      "`pipeline` on Kafka",
      "pipeline",
      "--from",
      topics.from,
      "--to",
      topics.to,
      "--drain",
    );
    assert.deepEqual((await topics.events()).map(namesIn), [NAMES]);
  });

  it("suffice for training", async () => {
    const [corpus, out] = [scratch.write("gold.txt", LABELLED), join(scratch.folder, "model")];
    await docl(
      documentedPermissions("`train`"),
      ...["train", corpus, "--dev", corpus, "--out", out, "--vectors", "none"],
      ...["--set", "draft.epochs=1", "--set", "refine.epochs=1"],
    );
    assert.ok(existsSync(join(out, "model.json")));
  });

  it("are what tasks use, rather than all", () => {
    for (const task of Object.values(manifest.tasks)) assert.doesNotMatch(task, / -A|allow-all/);
  });
});
