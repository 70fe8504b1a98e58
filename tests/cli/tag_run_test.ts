import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { createPrinter } from "../../src/cli/tag_formats.ts";
import { tagSources } from "../../src/cli/tag_run.ts";
import { DocumentError } from "../../src/document/document.ts";
import { eventSettingsSchema } from "../../src/stream/settings.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";
import { fakeTagger } from "../support/fake_tagger.ts";
import { fc } from "../support/property.ts";
import { parseLines } from "./run.ts";

describe("tagSources", () => {
  const scratch = useScratch();

  /** Tags JSON Lines with a tagger that finds nothing and is slower on earlier documents. */
  async function tag(records, { window, fields } = {}) {
    const lines = records.map((each) => typeof each === "string" ? each : JSON.stringify(each));
    const path = scratch.write("in.jsonl", lines.join("\n"));
    const result = { events: [], errors: [], mostAtOnce: 0 };
    let [running, delay] = [0, 12];
    async function before({ passages }) {
      result.mostAtOnce = Math.max(result.mostAtOnce, ++running);
      await new Promise((resolve) => setTimeout(resolve, Math.max(delay -= 3, 0)));
      running--;
      if (passages[0].text === "crash") throw new DocumentError("out of memory");
    }
    await tagSources([{ path, name: "in" }], {
      tagger: fakeTagger({ concurrency: 3, before }),
      settings: eventSettingsSchema.parse({ window, fields }),
      printer: createPrinter("jsonl", { model: "none", colour: false }),
      write: (text) =>
        Promise.resolve(void result.events.push(...parseLines(Buffer.concat(text).toString()))),
      onError: (error) => result.errors.push(`${error.place.line}: ${error.reason}`),
    });
    const documents = result.events
      .map(({ docId, messages = [] }) =>
        `${docId.split("-")[0]}: ${messages.map(({ text }) => text).join(" ")}`
      );
    return { ...result, documents };
  }

  it("keeps the tagger busy and the output in input order", async () => {
    const { documents, mostAtOnce } = await tag([..."abcdef"].map((text) => ({ text })));
    assert.deepEqual(documents, [..."abcdef"].map((text, i) => `in#${i + 1}: ${text}`));
    assert.equal(mostAtOnce, 3);
  });

  it("gathers interleaved messages, in the order of each document's first", async () => {
    const { documents, events } = await tag([
      { docId: "a", seq: 1, text: "two", last: true },
      { docId: "b", text: "open" },
      { docId: "c", text: "whole", last: true },
      { docId: "a", seq: 0, text: "one" },
    ]);
    assert.deepEqual(documents, ["a: one two", "b: open", "c: whole"]);
    assert.deepEqual(events.map((event) => event.closedBy), ["last", "end", "last"]);
  });

  it("gives every message once, in the order of each part's first, for any interleaving", async () => {
    const message = fc.record({ docId: fc.constantFrom(..."abcde"), last: fc.boolean() });
    await fc.assert(
      fc.asyncProperty(fc.array(message), fc.integer({ min: 1, max: 6 }), async (list, maxOpen) => {
        const records = list.map((record, i) => ({ ...record, text: `${i}` }));
        const { events } = await tag(records, { window: { maxOpen, maxMessages: 3 } });
        const parts = events.map(({ messages }) => messages.map(({ text }) => Number(text)));
        const rising = (numbers) => numbers.toSorted((a, b) => a - b);
        assert.deepEqual(rising(parts.flat()), [...list.keys()]);
        assert.deepEqual(parts.map(([first]) => first), rising(parts.map(([first]) => first)));
      }),
      { numRuns: 30 },
    );
  });

  it("does not wait without bound for a document that never ends", async () => {
    const whole = [..."bcd"].map((docId) => ({ docId, text: "whole", last: true }));
    const { events } = await tag([{ docId: "a", text: "open" }, ...whole], {
      window: { maxOpen: 2 },
    });
    assert.deepEqual(events.map((event) => event.docId), [..."abcd"]);
    assert.equal(events[0].closedBy, "capacity");
  });

  it("finds the text and the id under common names", async () => {
    const { documents } = await tag([
      { ID: 7, title: "short", Body: "long" },
      '{"id": 1234567890123456789, "content": "big"}',
      '"bare"',
      { tokens: ["split", "up"] },
    ]);
    assert.deepEqual(documents, [
      "7: short long",
      "1234567890123456789: big",
      "in#3: bare",
      "in#4: split up",
    ]);
  });

  it("gives records with no id other ids than those of another file of that name", async () => {
    const idOf = async (text) => (await tag([{ text }])).events[0].docId;
    const [monday, again, tuesday] = [await idOf("Rain"), await idOf("Rain"), await idOf("Snow")];
    assert.match(monday, /^in#1-[\da-f]{8}$/);
    assert.deepEqual([again === monday, tuesday === monday], [true, false]);
  });

  it("writes a retraction in its place, also behind a document that is open", async () => {
    const row = { id: 7, title: "Rain" };
    const { events } = await tag([
      { docId: "a", text: "open" },
      { op: "c", after: row },
      { op: "d", before: row },
    ]);
    assert.deepEqual(events.map(({ kind, docId }) => `${kind} ${docId}`), [
      "document a",
      "document 7",
      "retraction 7",
    ]);
  });

  it("follows dotted paths", async () => {
    const options = { fields: { id: "a.key", text: "a.en" } };
    const { documents } = await tag([{ text: "no", a: { key: "k", en: "yes" } }], options);
    assert.deepEqual(documents, ["k: yes"]);
  });

  it("reports each bad record with its line, and does the rest", async () => {
    const { documents, errors } = await tag([
      { docId: "a", seq: 0, text: "first" },
      '{"text": ',
      { words: "x" },
      { text: 5 },
      { docId: "a", seq: 0, text: "other" },
      `{"text": "x", "meta": ${"[".repeat(1e5)}${"]".repeat(1e5)}}`,
      { text: "crash" },
      { text: "good" },
    ]);
    assert.deepEqual(documents, ["a: first", "in#8: good"]);
    const causes = [
      /^2: broken JSON/,
      /^3: no text found among "words"; name its field with --text-field/,
      /^4: "text" must be a string/,
      /^5: seq 0 of this document has already come/,
      /^6: .*nested more than 64/,
      /^7: the model failed.*out of memory/,
    ];
    assert.equal(errors.length, causes.length);
    causes.forEach((cause, i) => assert.match(errors[i], cause));
  });
});
