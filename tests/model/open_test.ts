import assert from "node:assert/strict";
import { loadTagger } from "../../mod.ts";
import { docl } from "../cli/run.ts";
import { describe, it } from "../support/bdd.ts";
import { newsTopics } from "../support/topics.ts";

const TEXT = "President Maria Santos flew to London on Monday. Santos said that Microsoft " +
  "would invest $12 billion, and that Portuguese exports had risen 4.5%.";
const ENTITIES = [
  "PERSON Maria Santos",
  "GPE London",
  "DATE Monday",
  "PERSON Santos",
  "ORG Microsoft",
  "MONEY $12 billion",
  "NORP Portuguese",
  "PERCENT 4.5%",
];

const listed = ({ entities }) => entities.map(({ type, text }) => `${type} ${text}`);

describe("the bundled model `open`", () => {
  it("finds OntoNotes' types, and groups and links them", async () => {
    await using tagger = await loadTagger({ model: "open", workers: 1 });
    const result = await tagger.tag(TEXT);
    assert.deepEqual(listed(result), ENTITIES);
    const group = (name) => result.groups.find((one) => one.name === name);
    assert.equal(group("Maria Santos").count, 2);
    assert.equal(group("London").link.country, "GB");
    assert.equal(group("Microsoft").link.kind, "company");
    assert.equal(group("Portuguese").via, "nationality");
    assert.equal(group("$12 billion").link, undefined);
  });

  it("marks each of them on the HTML page", async () => {
    const { stdout } = await docl(["tag", "--text", TEXT, "--model", "open", "--format", "html"]);
    const marked = [...stdout.matchAll(/data-label="([A-Z_]+)/g)].map(([, type]) => type);
    assert.deepEqual(marked, ENTITIES.map((entity) => entity.split(" ")[0]));
  });

  it("gives the same on Kafka", async () => {
    await using topics = await newsTopics();
    await topics.send({ docId: "a", text: TEXT, last: true });
    const { code, stderr } = await docl([
      ...["pipeline", "--model", "open", "--drain", "--brokers", topics.brokers.join()],
      ...["--from", topics.from, "--to", topics.to, "--dead-letter", topics.deadLetter],
    ]);
    assert.equal(code, 0, stderr);
    assert.deepEqual((await topics.events()).map(listed), [ENTITIES]);
  });
});
