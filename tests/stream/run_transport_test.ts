import assert from "node:assert/strict";
import { DeadLetterError } from "../../src/events/dead_letter.ts";
import { fileTransport } from "../../src/transports/file.ts";
import { iterableTransport } from "../../src/stream/iterable.ts";
import { createTaggerStream } from "../../src/stream/tagger_stream.ts";
import { describe, it } from "../support/bdd.ts";
import { fakeTagger } from "../support/fake_tagger.ts";
import { collect, collectRecords, eventually, outline, pause, runFake } from "../support/stream.ts";

const whole = (docId, text = "Text") => ({ docId, text, last: true });

describe("a pipeline", () => {
  it("publishes in the order of closing, with no more in flight than the tagger takes", async () => {
    let [running, most, calls] = [0, 0, 0];
    async function before() {
      most = Math.max(most, ++running);
      await pause(calls++ % 3 === 0 ? 8 : 0);
      running--;
    }
    const ids = Array.from({ length: 20 }, (_, i) => `d${i}`);
    const tagger = fakeTagger({ concurrency: 3, before });
    const { events } = await collect(ids.map((id) => whole(id)), { tagger });
    assert.deepEqual([events.map(({ docId }) => docId), most], [ids, 3]);
  });

  it("holds about as much for four blocked partitions as for one", async () => {
    async function heldBy(partitions) {
      let read = 0;
      const gate = Promise.withResolvers();
      const stop = new AbortController();
      const channelOf = (name) => ({
        name,
        publishIntervalMs: 0,
        publish: () => gate.promise,
        async *read() {
          for (let offset = 0;; offset++) {
            const value = JSON.stringify(whole(`d${read++}`, "x".repeat(1000)));
            yield { records: [{ offset, position: { index: offset }, value }] };
          }
        },
      });
      const run = ({ process }) => Promise.all(partitions.map((name) => process(channelOf(name))));
      const done = runFake({ run }, {
        tagger: fakeTagger({ concurrency: 64 }),
        signal: stop.signal,
      });
      await pause(50);
      const held = read;
      stop.abort();
      gate.resolve();
      await done;
      return held;
    }
    const [one, four] = [await heldBy(["a"]), await heldBy(["a", "b", "c", "d"])];
    assert.ok(one > 100 && four < 1.5 * one, `${one} and ${four}`);
  });

  it("stops reading an endless source while the sink is blocked", async () => {
    let read = 0;
    function* endless() {
      while (true) yield whole(`d${read++}`, "x".repeat(1000));
    }
    const gate = Promise.withResolvers();
    const stop = new AbortController();
    const transport = iterableTransport(endless(), { onEvent: () => gate.promise });
    const done = runFake(transport, { signal: stop.signal });
    await pause(50);
    assert.ok(read > 0 && read < 300, `read ${read}`);
    stop.abort();
    gate.resolve();
    assert.equal((await done).events, read);
  });

  it("does not count a slow tagger's time as quiet", async () => {
    async function* messages() {
      yield { docId: "a", text: "Start" };
      for (let i = 0; i < 6; i++) yield whole(`big${i}`, "x".repeat(60_000));
      yield whole("a");
    }
    const tagger = fakeTagger({ concurrency: 1, before: () => pause(80) });
    const { events } = await collect(messages(), { tagger, window: { idleMs: 150 } });
    assert.equal(outline(events.at(-1)), "a#0 last 0,1");
  });

  it("closes a quiet document while other messages keep coming", async () => {
    const events = [];
    async function* messages() {
      yield { docId: "quiet", text: "Alone" };
      while (!events.some(({ docId }) => docId === "quiet")) yield pause(2).then(() => whole("x"));
    }
    const transport = iterableTransport(messages(), { onEvent: (event) => events.push(event) });
    await runFake(transport, { window: { idleMs: 40 } });
    assert.ok(events.map(outline).includes("quiet#0 idle 0"));
  });

  it("publishes what is open when it is stopped, or when its source breaks", async () => {
    for (const ending of ["stop", "break"]) {
      const stop = new AbortController();
      const messages = async function* () {
        yield { docId: "a", text: "Open" };
        if (ending === "break") throw new Error("broken pipe");
        stop.abort();
        await new Promise(() => {});
      };
      const events = [];
      const transport = iterableTransport(messages(), { onEvent: (event) => events.push(event) });
      const done = runFake(transport, { signal: stop.signal });
      await (ending === "break" ? assert.rejects(done, /broken pipe/) : done);
      assert.deepEqual(events.map(outline), ["a#0 end 0"]);
    }
  });

  it("makes dead letters of a part that fails the model, and tags the next part", async () => {
    const messages = ["Fine", "POISON", "Fine", "Too"].map((text) => ({ docId: "a", text }));
    const { events, deadLetters } = await collect(messages, { window: { maxMessages: 2 } });
    assert.deepEqual(events.map(outline), ["a#1 size 2,3"]);
    assert.deepEqual(
      deadLetters.map(({ code, bytes }) => [code, JSON.parse(atob(bytes))]),
      messages.slice(0, 2).map((message) => ["model-failed", message]),
    );
  });

  it("publishes only what has a watched group, with onlyWatched", async () => {
    const tagger = fakeTagger({
      after(groups) {
        for (const group of groups) if (group.name === "Orbis") group.watched = "c1";
      },
    });
    const messages = [whole("a", "Okafor left"), whole("b", "Okafor left Orbis")];
    const { events, totals } = await collect(messages, { tagger, onlyWatched: true });
    assert.deepEqual([events.map(outline), totals.parts], [["b#0 last 0"], 2]);
    const single = await collect(messages, { tagger, onlyWatched: true, emit: "entity" });
    assert.deepEqual(single.events.map(({ group }) => [group.name, group.watched]), [[
      "Orbis",
      "c1",
    ]]);
  });

  it("gives the latest record's time, and the headers that were asked for", async () => {
    const { events, headers } = await collectRecords([
      {
        value: { docId: "a", seq: 1, text: "", last: true },
        timestamp: 2000,
        headers: { x: "1", y: "1" },
      },
      { value: { docId: "a", seq: 0, text: "" }, timestamp: 1000, headers: { x: "2" } },
      { value: whole("none"), timestamp: -1 },
      { value: whole("nanoseconds"), timestamp: 1.7e18 },
    ], { passHeaders: ["x", "y"] });
    assert.deepEqual(events.map(({ time }) => time), [
      "1970-01-01T00:00:02.000Z",
      undefined,
      undefined,
    ]);
    assert.deepEqual(headers, [{ x: "2", y: "1" }, {}, {}]);
  });

  it("refuses what is no message, and goes on", async () => {
    const loop = { docId: "a", text: "" };
    loop.meta = loop;
    const open = { docId: "b", seq: 0, text: "One" };
    const { totals, deadLetters } = await collect([loop, undefined, open, open, {
      ...open,
      text: "Two",
    }]);
    assert.deepEqual(deadLetters.map(({ code }) => code), [
      "invalid-message",
      "invalid-message",
      "seq-conflict",
    ]);
    assert.deepEqual([totals.messages, totals.repeats, totals.deadLetters], [1, 1, 3]);
  });
});

describe("fileTransport", () => {
  it("names the line of a bad message, and never closes by time", async () => {
    const path = await Deno.makeTempFile({ suffix: ".jsonl" });
    const filler = JSON.stringify(whole("x", "x".repeat(70_000)));
    await Deno.writeTextFile(path, `{"docId":"a","text":"A"}\r\n\r\n{"docId":\r\n${filler}\r\n`);
    const [events, letters] = [[], []];
    const transport = fileTransport(path, {
      onEvent: (event) => events.push(event),
      onDeadLetter: (letter) => letters.push(letter),
    });
    await runFake(transport, { window: { idleMs: 0.001 } }).finally(() => Deno.remove(path));
    assert.deepEqual(events.map(outline), ["x#0 last 0", "a#0 end 0"]);
    assert.deepEqual(letters.map(({ position }) => position), [{ file: path, line: 3, index: 1 }]);
  });
});

describe("createTaggerStream", () => {
  const through = (messages, options) =>
    ReadableStream.from(messages).pipeThrough(createTaggerStream(fakeTagger(), options));

  it("gives the events of a pipeline", async () => {
    const messages = [{ docId: "a", text: "Open" }, "{", whole("b")];
    const letters = [];
    const events = await Array.fromAsync(
      through(messages, { onDeadLetter: (l) => letters.push(l) }),
    );
    const expected = await collect(messages);
    assert.deepEqual([events, letters], [expected.events, expected.deadLetters]);
  });

  it("errors at a bad message when there is no handler, and on a wrong option", async () => {
    await assert.rejects(Array.fromAsync(through([whole("a"), { text: "" }])), (error) => {
      assert.ok(error instanceof DeadLetterError);
      return /message 1: there is no "docId"/.test(error.message);
    });
    assert.throws(() => through([], { window: { idle: 5 } }), /window: .*idle/);
  });

  it("releases a quiet document while its input stays open", async () => {
    const { writable, readable } = createTaggerStream(fakeTagger(), { window: { idleMs: 30 } });
    const [writer, reader] = [writable.getWriter(), readable.getReader()];
    await writer.write({ docId: "a", text: "Alone" });
    assert.equal(outline((await reader.read()).value), "a#0 idle 0");
    await writer.close();
    assert.equal((await reader.read()).done, true);
  });

  it("holds its source back, and cancels it when the reader leaves", async () => {
    let [read, isCancelled] = [0, false];
    const source = new ReadableStream({
      pull: (controller) => controller.enqueue(whole(`d${read++}`, "x".repeat(1000))),
      cancel: () => void (isCancelled = true),
    });
    for await (const _ of source.pipeThrough(createTaggerStream(fakeTagger()))) {
      await pause(50);
      break;
    }
    await eventually(() => isCancelled);
    assert.ok(read < 300, `read ${read}`);
  });

  it("passes on an error of its source", async () => {
    const source = new ReadableStream({
      pull: (controller) => controller.error(new Error("lost")),
    });
    await assert.rejects(
      Array.fromAsync(source.pipeThrough(createTaggerStream(fakeTagger()))),
      /lost/,
    );
  });
});
