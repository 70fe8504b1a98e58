import assert from "node:assert/strict";
import { Random } from "../../src/random.ts";
import { createTaggerStream } from "../../src/stream/tagger_stream.ts";
import { judge, violations } from "../../tools/chaos/check.ts";
import { planFaults } from "../../tools/chaos/faults.ts";
import { PART_MESSAGES, Workload } from "../../tools/chaos/workload.ts";
import { describe, it } from "../support/bdd.ts";
import { fakeTagger } from "../support/fake_tagger.ts";

function inputsOf(seed) {
  const workload = new Workload(new Random(seed));
  return [...workload.take(1000), ...workload.finish()];
}

/** What a faultless pipeline makes of the workload. */
async function faultless(seed = 1) {
  const inputs = inputsOf(seed);
  const deadLetters = [];
  const events = await Array.fromAsync(
    ReadableStream.from(inputs.map(({ value }) => value)).pipeThrough(
      createTaggerStream(fakeTagger(), {
        window: { maxMessages: PART_MESSAGES },
        onDeadLetter: (letter) => void deadLetters.push(letter),
      }),
    ),
  );
  return { inputs, events, deadLetters, reference: structuredClone(events) };
}

async function findingsAfter(damage) {
  const evidence = await faultless();
  damage(evidence, evidence.events.find(({ part, closedBy }) => part > 0 && closedBy === "last"));
  return violations(judge(evidence)).join("\n");
}

describe("the chaos run's checker", () => {
  it("passes exact delivery of any seed's workload", async () => {
    for (let seed = 1; seed <= 10; seed++) {
      const evidence = await faultless(seed);
      assert.deepEqual(violations(judge(evidence)), []);
      const codes = new Set(evidence.deadLetters.map(({ code }) => code));
      assert.deepEqual(codes, new Set(["invalid-json", "seq-conflict"]));
    }
  });

  it("sees an event or a dead letter that is lost", async () => {
    assert.match(await findingsAfter(({ events }) => events.shift()), /were lost/);
    assert.match(
      await findingsAfter(({ deadLetters }) => deadLetters.pop()),
      /^1 messages were lost/,
    );
  });

  it("sees an event or a dead letter that is repeated", async () => {
    assert.match(await findingsAfter(({ events }) => events.push(events[0])), /more than once/);
    assert.match(await findingsAfter(({ deadLetters: all }) => all.push(all[0])), /more than once/);
  });

  it("sees a message that came out as the wrong kind", async () => {
    assert.match(
      await findingsAfter(({ inputs }) => inputs.at(-1).fate = "dead-letter"),
      /wrong kind/,
    );
  });

  it("sees a part number or a memory that was forgotten", async () => {
    assert.match(await findingsAfter((_, later) => later.part = 0), /wrongly numbered/);
    const forget = (_, later) => later.entities.forEach((entity) => entity.stage = "draft");
    assert.match(await findingsAfter(forget), /^1 documents differ/);
  });

  it("does not pass a run that gave it nothing to compare", async () => {
    const byClock = ({ events }) => events.forEach((event) => event.closedBy = "idle");
    assert.match(await findingsAfter(byClock), /could be compared/);
  });
});

describe("a chaos run's seed", () => {
  it("fixes its messages and its faults", () => {
    assert.deepEqual(inputsOf(3), inputsOf(3));
    assert.notDeepEqual(inputsOf(3), inputsOf(4));
    assert.deepEqual(planFaults(30, new Random(3)), planFaults(30, new Random(3)));
  });

  it("always gives every kind of fault, and two or three pipelines", () => {
    for (let seed = 0; seed < 50; seed++) {
      const plan = planFaults(40, new Random(seed));
      assert.equal(new Set(plan.slice(0, 7)).size, 7);
      const changes = plan.filter((fault) => fault === "join" || fault === "leave");
      assert.ok(changes.every((fault, index) => fault === (index % 2 ? "leave" : "join")));
    }
  });
});
