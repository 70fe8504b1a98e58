// The real window, run loop and checkpoint format, against a partition that lives in memory.
import assert from "node:assert/strict";
import { encodeProgress, StateReader } from "../../src/transports/kafka/checkpoint.ts";
import { oldestNeeded } from "../../src/transports/kafka/resume_point.ts";
import { Random } from "../../src/random.ts";
import { describe, it } from "../support/bdd.ts";
import { fakeTagger } from "../support/fake_tagger.ts";
import { runFake } from "../support/stream.ts";

const SCHEDULES = 1000;

class Crash extends Error {}

/** Interleaved documents, with all that a real feed gets wrong. A message's `meta` is its offset. */
function randomLog(random) {
  const documents = Array.from({ length: 2 + random.below(10) }, () => {
    const docId = `d${random.below(8)}`;
    const count = 1 + random.below(9);
    const numbered = random.next() < 0.8;
    const ends = random.next() < 0.7;
    const messages = Array.from({ length: count }, (_, seq) => ({
      docId,
      seq: numbered ? seq : undefined,
      text: random.next() < 0.01 ? "POISON" : `Name${random.below(6)} met Name${random.below(6)}`,
      last: ends && seq === count - 1,
    })).filter(() => random.next() > 0.05);
    const repeats = messages.filter(() => random.next() < 0.1);
    return random.next() < 0.3
      ? random.shuffle([...messages, ...repeats])
      : [...messages, ...repeats];
  });

  const log = [];
  for (let offset = 0, waiting; (waiting = documents.filter(({ length }) => length)).length;) {
    // Transaction markers leave gaps between offsets.
    offset += 1 + random.below(2);
    const chance = random.next();
    const message = chance < 0.06 ? undefined : random.pick(waiting.slice(0, 4)).shift();
    const value = message
      ? JSON.stringify({ ...message, meta: offset })
      : chance < 0.03
      ? "{"
      : null;
    log.push({ offset, position: { topic: "news", partition: 0, offset }, value, message });
  }
  return log;
}

function randomWindow(random) {
  return {
    idleMs: 50,
    maxAgeMs: 120,
    rememberMs: 200,
    maxMessages: 2 + random.below(6),
    maxOpen: 1 + random.below(6),
    maxRemembered: 1 + random.below(8),
    rememberCharacters: 20 + random.below(100),
  };
}

/** Runs over `log`, again after each crash, until a run reaches its end. */
async function simulate(
  log,
  { window, random, crashRate = 0, timed = false, atomic = true, restore },
) {
  const world = { events: [], deadLetters: [], state: [], crashes: 0 };
  const dawdle = async () => {
    for (let turns = random.below(30); turns > 0; turns--) await null;
  };

  while (true) {
    const died = new AbortController();
    const stop = new AbortController();
    const strikes = () => world.crashes < 20 && random.next() < crashRate;
    const step = (effect) => {
      if (died.signal.aborted || strikes()) throw new Crash();
      effect();
    };
    const stored = new StateReader();
    for (const record of world.state) stored.add(record);
    const { checkpoint = { next: 0, pending: [] }, documents, unreadable } = stored.decode();
    assert.deepEqual(unreadable, []);
    const resume = { checkpoint: restore?.(checkpoint) ?? checkpoint, documents };

    const channel = {
      name: "news/0",
      resume,
      async *read() {
        const rest = log.filter(({ offset }) => offset >= oldestNeeded(resume.checkpoint));
        while (rest.length > 0) {
          await dawdle();
          if (strikes()) random.pick([died, died, stop]).abort();
          const records = rest.splice(0, 1 + random.below(6));
          const isCaughtUp = records[0].offset >= checkpoint.next;
          const waitedMs = timed && isCaughtUp ? random.below(40) : 0;
          yield { records, waitedMs, next: records.at(-1).offset + 1 };
        }
      },
      async publish({ events, deadLetters, progress }) {
        const writes = [
          ...events.map((event) => () => world.events.push(event)),
          ...deadLetters.map((letter) => () => world.deadLetters.push(letter)),
          ...encodeProgress(progress, { group: "g", topic: "news" })
            .map((record) => () => world.state.push(record)),
        ];
        await dawdle();
        if (atomic) step(() => writes.forEach((write) => write()));
        else writes.forEach(step);
        // The commit took effect, but its answer may never arrive.
        await dawdle();
        step(() => {});
      },
    };
    const transport = { run: ({ process }) => process(channel, { abandon: died.signal }) };
    const tagger = fakeTagger({ concurrency: 1 + random.below(3), before: dawdle });
    try {
      await runFake(transport, { window, tagger, signal: stop.signal });
      if (!died.signal.aborted && !stop.signal.aborted) return world;
    } catch (error) {
      if (!(error instanceof Crash)) throw error;
    }
    world.crashes++;
  }
}

function audit(log, { events, deadLetters }) {
  const published = [
    ...events.flatMap(({ messages }) => messages.map(({ meta }) => meta)),
    ...deadLetters.map(({ position }) => position.offset),
  ];
  const seen = new Set(published);
  const identity = (docId, { seq, text }) => JSON.stringify([docId, seq, text]);
  const known = new Set([
    ...events.flatMap(({ docId, messages }) => messages.map((one) => identity(docId, one))),
    ...log.filter(({ offset, message }) => message && seen.has(offset))
      .map(({ message }) => identity(message.docId, message)),
  ]);
  const isRepeat = (message) =>
    message?.seq !== undefined && known.has(identity(message.docId, message));
  // A message that came without a seq and ended as a dead letter does not show the one it was given.
  const failed = new Set(
    deadLetters.filter(({ code }) => code === "model-failed").map((letter) =>
      JSON.parse(atob(letter.bytes))
    ).filter(({ seq }) => seq === undefined).map(({ docId, text }) => identity(docId, { text })),
  );
  const lost = log.filter(({ offset, value, message }) =>
    value !== null && !seen.has(offset) && !isRepeat(message) &&
    !(message?.seq !== undefined && failed.has(identity(message.docId, { text: message.text })))
  );
  return { lost: lost.length, repeated: published.length - seen.size };
}

async function* schedules(count, options) {
  for (let seed = 0; seed < count; seed++) {
    const random = new Random(seed);
    const log = randomLog(random);
    const window = randomWindow(random);
    const crashRate = 0.03 + 0.2 * random.next();
    const world = await simulate(log, { window, random, crashRate, ...options });
    yield { seed, log, window, random, world };
  }
}

describe("the window and its checkpoint, under random crashes", () => {
  it("publish exactly what a run without crashes does, while no time passes", async () => {
    let crashes = 0;
    for await (const { seed, log, window, random, world } of schedules(SCHEDULES)) {
      const calm = await simulate(log, { window, random });
      assert.deepEqual(world.events, calm.events, `seed ${seed}`);
      assert.deepEqual(world.deadLetters, calm.deadLetters, `seed ${seed}`);
      assert.deepEqual(audit(log, world), { lost: 0, repeated: 0 }, `seed ${seed}`);
      crashes += world.crashes;
    }
    assert.ok(crashes > 2 * SCHEDULES, `only ${crashes} crashes`);
  });

  it("put each message in one event or dead letter, whatever closes its part", async () => {
    const reasons = new Set();
    for await (const { seed, log, world } of schedules(SCHEDULES, { timed: true })) {
      assert.deepEqual(audit(log, world), { lost: 0, repeated: 0 }, `seed ${seed}`);
      for (const { closedBy } of world.events) reasons.add(closedBy);
    }
    assert.deepEqual([...reasons].sort(), ["age", "capacity", "end", "idle", "last", "size"]);
  });

  it("repeat messages but lose none without transactions", async () => {
    let repeats = 0;
    for await (const { seed, log, world } of schedules(300, { timed: true, atomic: false })) {
      const { lost, repeated } = audit(log, world);
      assert.equal(lost, 0, `seed ${seed}`);
      repeats += repeated;
    }
    assert.ok(repeats > 0);
  });

  it("are caught out by the audit when a single offset stands for the checkpoint", async () => {
    const faults = async (restore) => {
      const audits = await Array.fromAsync(
        schedules(30, { restore }),
        (run) => audit(run.log, run.world),
      );
      return {
        loses: audits.some(({ lost }) => lost),
        repeats: audits.some(({ repeated }) => repeated),
      };
    };
    assert.ok((await faults(({ next }) => ({ next, pending: [] }))).loses);
    assert.ok((await faults((stored) => ({ next: oldestNeeded(stored), pending: [] }))).repeats);
  });
});
