import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { serveApi } from "../../src/api/api.ts";
import { createPrinter } from "../../src/cli/tag_formats.ts";
import { tagSources } from "../../src/cli/tag_run.ts";
import { silentLogger } from "../../src/log.ts";
import { createTaggerStream } from "../../src/stream/tagger_stream.ts";
import { fileTransport } from "../../src/transports/file.ts";
import { parseLines } from "../cli/run.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";
import { fakeTagger } from "../support/fake_tagger.ts";
import { runFake, settingsOf } from "../support/stream.ts";
import { newsTopics } from "../support/topics.ts";

const [title, body] = ["Varga opens dam", "the dam near Gyor took nine years"];
const ROW = { id: "1", title, body, desk: "home" };
const RECORDS = [
  ROW,
  { docId: "2", headline: title, text: body },
  { id: 3, title: { rendered: title }, content: { rendered: body }, link: "https://example.org" },
  { uri: "4", headlines: [{ value: title }], bodies: [{ value: body }], language: "en" },
  { schema: {}, payload: { op: "u", before: null, after: { ...ROW, id: 5 } } },
];

/** An event's `id` and `time` tell where and when its record was written. */
const placeless = (events) => events.map(({ id: _, time: __, ...event }) => event);

describe("the same article", () => {
  const scratch = useScratch();
  const lines = RECORDS.map((record) => JSON.stringify(record));

  async function tag(path) {
    const events = [];
    await tagSources([{ path, name: "in" }], {
      tagger: fakeTagger(),
      settings: settingsOf(),
      printer: createPrinter("jsonl", { model: "" }),
      write: (text) =>
        Promise.resolve(void events.push(...parseLines(Buffer.concat(text).toString()))),
      onError: assert.fail,
    });
    return events;
  }

  const ways = {
    "tag, as JSON Lines": () => tag(scratch.write("in.jsonl", lines.join("\n"))),
    "tag, as an API's response": () =>
      tag(scratch.write("in.json", JSON.stringify({ results: RECORDS }, null, 2))),
    async "a pipeline's file"() {
      const events = [], path = scratch.write("in.jsonl", lines.join("\n"));
      await runFake(fileTransport(path, { onEvent: (event) => events.push(event) }));
      return events;
    },
    async Kafka() {
      await using topics = await newsTopics();
      await topics.sendRaw(lines.map((value, i) => ({ key: `${i + 1}`, value })));
      await topics.drain();
      return (await topics.events()).sort((a, b) => a.docId - b.docId);
    },
    async HTTP() {
      const options = { tagger: fakeTagger(), settings: settingsOf(), logger: silentLogger };
      await using server = await serveApi({ ...options, listen: 0 });
      const body = JSON.stringify(RECORDS);
      return await (await fetch(`${server.url}/v1/tag`, { method: "POST", body })).json();
    },
  };
  const inModule = async () =>
    placeless(
      await Array.fromAsync(
        ReadableStream.from(RECORDS).pipeThrough(createTaggerStream(fakeTagger())),
      ),
    );

  it("has its title and its body tagged in the module", async () => {
    assert.deepEqual(
      (await inModule()).map(({ docId, entities }) => `${docId} ${entities.map((e) => e.text)}`),
      [1, 2, 3, 4, 5].map((docId) => `${docId} Varga,Gyor`),
    );
  });

  for (const [name, read] of Object.entries(ways)) {
    it(`gives the module's event from ${name}`, async () => {
      assert.deepEqual(placeless(await read()), await inModule());
    });
  }

  it("gives the module's event from a table's row", async () => {
    const table = `ID,Title,Body,desk\n${Object.values(ROW)}\n`;
    assert.deepEqual(placeless(await tag(scratch.write("in.csv", table))), [(await inModule())[0]]);
  });
});
