import assert from "node:assert/strict";
import { ARTICLE_SCHEMA, framed, StandInRegistry } from "../../tools/registry/stand_in.ts";
import { doclArguments, NAMES, namesIn, SENTENCE, succeed } from "../cli/run.ts";
import { useScratch } from "../files/scratch.ts";
import { documentedPermissions } from "../install/permissions.ts";
import { describe, it } from "../support/bdd.ts";
import { newsTopics } from "../support/topics.ts";

const LATER_SCHEMA = {
  ...ARTICLE_SCHEMA,
  fields: [{ name: "views", type: "long" }, ...ARTICLE_SCHEMA.fields.slice(1)],
};

describe("docl pipeline --schema-registry", () => {
  const scratch = useScratch();

  it("takes Avro articles through an outage and a change of schema, and writes Avro", async () => {
    await using topics = await newsTopics();
    await using registry = new StandInRegistry();
    const [first, later] = [ARTICLE_SCHEMA, LATER_SCHEMA]
      .map((schema) => registry.avroWriter("news-value", schema));
    const key = registry.avroWriter("news-key", "long");
    await topics.sendRaw([
      { value: first({ url: "a", title: SENTENCE }) },
      { value: first({ url: "cut", title: SENTENCE }).subarray(0, 20) },
      { value: framed(77, [0]) },
      { key: key(12), value: later({ views: 5, content: SENTENCE }) },
      { key: key(12), value: null },
    ]);
    // Each request fails the first time that it is made.
    registry.fault = ({ headers }) => {
      if (headers.get("authorization") !== "Bearer t0ken") return new Response("", { status: 401 });
      const { requests } = registry,
        isFirst = requests.indexOf(requests.at(-1)) === requests.length - 1;
      return isFirst ? new Response("", { status: 503 }) : undefined;
    };

    const brokers = topics.brokers.join();
    const BROKERS = `${brokers},${new URL(registry.url).host}`;
    await succeed(
      Deno.execPath(),
      doclArguments([
        ...["pipeline", "--articles", "--drain", "--brokers", brokers],
        ...["--from", topics.from, "--to", topics.to, "--dead-letter", topics.deadLetter],
        ...["--schema-registry", registry.url, "--output-format", "avro"],
        ...["--schema-registry-token-file", scratch.write("token", "t0ken\n")],
      ], documentedPermissions("`pipeline` on Kafka", { BROKERS })),
    );

    const events = (await topics.read(topics.to)).map(({ value }) => registry.readAvro(value));
    assert.deepEqual(
      events.map(({ kind, docId, meta }) => [kind, docId, meta && JSON.parse(meta).views]),
      [
        ["document", "a", undefined],
        ["document", "12", 5],
        ["retraction", "12", undefined],
      ],
    );
    assert.deepEqual(events.slice(0, 2).map(namesIn), [NAMES, NAMES]);
    assert.deepEqual(
      (await topics.deadLetters()).map(({ code, position }) => [code, position.offset]),
      [["encoding", 1], ["encoding", 2]],
    );
  });
});
