import assert from "node:assert/strict";
import { fitEvent } from "../../src/events/fit.ts";
import { EVENT_SCHEMA, writeEvent } from "../../src/events/registry/avro_events.ts";
import { avroReader } from "../../src/events/registry/avro_reader.ts";
import { docl, parseLines, ROOT } from "../cli/run.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";
import { fakeTagger } from "../support/fake_tagger.ts";
import { fc } from "../support/property.ts";
import { collect, collectRecords, runFake } from "../support/stream.ts";

const window = { maxMessages: 1 };
/** A document in two parts, an article with its correction, and one that is retracted. */
const RECORDS = [
  { key: "live", value: { seq: 0, text: "Okafor flew.", meta: { desk: 4 } } },
  { key: "a", value: { title: "Oslo votes", body: "Zorb won.", date: "2026-03-04" } },
  { key: "live", value: { seq: 1, text: "then Okafor landed.", last: true } },
  { key: "a", value: { title: "Oslo votes", body: "Acme won." } },
  { key: "b", value: { title: "Lima votes", body: "Zorb lost." } },
  { key: "b", value: null },
].map((record, i) => ({ ...record, timestamp: 1e12 + i }));

const { events: archive } = await collectRecords(RECORDS, { window });
const asRecords = (events) => events.map((value) => ({ key: value.docId, value, timestamp: 2e12 }));
const rerun = (events, options) => collectRecords(asRecords(events), options);
const asFirstRun = ({ origin: _, retaggedAt: __, ...event }) => event;
const ids = (events) => events.map(({ id }) => id);

const watching = (name) =>
  fakeTagger({
    model: `fake@${name}`,
    after: (groups) => groups.forEach((group) => group.name === name && (group.watched = "c1")),
  });

async function longEvent() {
  const body = Array.from({ length: 30 }, (_, i) => `Name${i} spoke to Okafor.`);
  const [event] = (await collect([{ id: "long", title: "Talks", body, by: "wire" }])).events;
  return { event, chunks: fitEvent(JSON.stringify(event), 4000).map((json) => JSON.parse(json)) };
}

describe("an archive of events, tagged again", () => {
  it("gives the same events where nothing has changed, and says when that was", async () => {
    const before = new Date().toJSON(), { events, deadLetters } = await rerun(archive);
    assert.deepEqual([events.map(asFirstRun), deadLetters], [archive, []]);
    assert.equal(events[2].entities[0].stage, "refined", "part 1 has the memory of part 0");
    for (const { id, origin, retaggedAt } of events) {
      assert.ok(origin === id && retaggedAt >= before);
    }
  });

  it("gives a new id to a changed result alone, and the same one each time", async () => {
    const { events } = await rerun(archive, { tagger: watching("Zorb") });
    const changed = events.map(({ id }, i) => id !== archive[i].id);
    assert.deepEqual(changed, [false, true, false, false, true, false]);
    for (const again of [archive, events]) {
      const { events: third } = await rerun(again, { tagger: watching("Zorb") });
      assert.deepEqual(ids(third), ids(events));
      assert.deepEqual(third.map(({ origin }) => origin), ids(archive));
    }
  });

  it("retracts a correction that is not watched, and decides that afresh next time", async () => {
    const { events } = await rerun(archive, { tagger: watching("Zorb"), onlyWatched: true });
    assert.deepEqual(events.map(({ docId, kind }) => `${docId} ${kind}`), [
      "a document",
      "a retraction",
      "b document",
      "b retraction",
    ]);
    assert.deepEqual([events[1].origin, events[1].time], [archive[3].id, archive[3].time]);
    const { events: later } = await rerun([...archive, events[1]]);
    assert.deepEqual(ids(later), ids(archive));
  });

  it("reads events that were stored in Avro", async () => {
    const read = avroReader([{ text: JSON.stringify(EVENT_SCHEMA) }]);
    const { events } = await rerun(archive.map((one) => read(writeEvent(new Uint8Array(), one))));
    assert.deepEqual(events.map(asFirstRun), archive);
  });

  it("joins chunks, wherever other events and a restart fall between them", async () => {
    const { event, chunks } = await longEvent();
    assert.ok(chunks.length > 3);
    const place = fc.nat(chunks.length);
    await fc.assert(
      fc.asyncProperty(place, place, async (between, restart) => {
        const records = asRecords(chunks.toSpliced(between, 0, archive[1]));
        const resume = { checkpoint: { next: 0, pending: [] }, documents: new Map() };
        const first = await collectUntil(records.slice(0, restart), resume);
        const second = await collectRecords(records, { resume: first.progress ?? resume });
        const all = [...first.events, ...second.events];
        const whole = all.find(({ docId }) => docId === "long");
        assert.deepEqual([all.length, second.deadLetters], [2, []]);
        assert.deepEqual({ ...asFirstRun(whole), id: event.id }, event);
        assert.equal(whole.origin, chunks[0].id);
      }),
      { numRuns: 20 },
    );
  });

  it("refuses each chunk of an event that is not all there", async () => {
    const { chunks } = await longEvent();
    for (const lost of [0, 1, chunks.length - 1]) {
      const { events, deadLetters } = await rerun([...chunks.toSpliced(lost, 1), archive[1]]);
      assert.deepEqual([events.length, deadLetters.length], [1, chunks.length - 1]);
      for (const { reason } of deadLetters) assert.match(reason, /other chunks are missing/);
    }
  });

  it("says why an event cannot be tagged", async () => {
    const first = async (options) => (await collectRecords(RECORDS, options)).events[0];
    const cases = [
      [await first({ omit: ["text"] }), /text was left out/],
      [await first({ emit: "entity" }), /one entity/],
      [{ ...archive[0], schema: 2 }, /upgrade docl/],
      [{ ...archive[0], part: "one" }, /"part" is wrong/],
      [{ ...archive[0], messages: [] }, /"messages" are none/],
      [(await collect([{ seq: 3 }])).deadLetters[0], /dead letter/],
    ];
    const { events, deadLetters } = await rerun(cases.map(([event]) => event));
    assert.deepEqual(events, []);
    cases.forEach(([, reason], i) => assert.match(deadLetters[i].reason, reason));
  });

  it("keeps the date of an article whose meta was left out", async () => {
    const { events: bare } = await collectRecords(RECORDS, { window, omit: ["meta", "entities"] });
    const { events } = await rerun(bare);
    assert.deepEqual([events[1].published, events[1].metaOmitted], ["2026-03-04", true]);
    assert.deepEqual(events[1].entities, archive[1].entities);
  });
});

/** Reads some records and stops, as a crash would: what is open stays open. */
async function collectUntil(records, resume) {
  const stop = new AbortController(), result = { events: [] };
  const channel = {
    name: "records",
    resume,
    async *read() {
      const position = (offset) => ({ topic: "in", partition: 0, offset });
      yield {
        records: records.map(({ value, key }, offset) => (
          { offset, position: position(offset), key, value: JSON.stringify(value) }
        )),
      };
      stop.abort();
    },
    publish({ events, progress }) {
      result.events.push(...events);
      result.progress = progress;
    },
  };
  await runFake({ run: ({ process }) => process(channel) }, { signal: stop.signal });
  return result;
}

describe("docl tag on the events of earlier releases", () => {
  const scratch = useScratch();

  it("applies a new watchlist to them, and leaves out what is not wanted", async () => {
    const files = ["events-1-unlinked", "events-1"].map((name) =>
      `${ROOT}/fixtures/formats/${name}.jsonl`
    );
    const stored = files.flatMap((path) => parseLines(Deno.readTextFileSync(path)));
    const watch = scratch.write("clients.csv", "id,name,type\nc1,Siemens,ORG\n");
    const { code, stdout, stderr } = await docl([
      "tag",
      ...files,
      "--watch",
      watch,
      "--omit",
      "text",
    ]);
    assert.equal(code, 0, stderr);
    const events = parseLines(stdout);
    assert.deepEqual(events.map(({ origin }) => origin), ids(stored));
    assert.deepEqual(
      events.map(({ groups }) => groups.some(({ watched }) => watched === "c1")),
      [false, true, true, false, true, true, true],
    );
    const okafor = ({ groups }) => groups.find(({ name }) => name.endsWith("Okafor")).id;
    assert.equal(okafor(events[1]), okafor(events[0]));
    assert.deepEqual([events[2].published, events[6].published], [
      "2026-03-04",
      "2026-03-04T15:30:00.000Z",
    ]);
    assert.match(stdout, /"views":9007199254740993/);
    assert.doesNotMatch(stdout, /300 people/);
  });
});
