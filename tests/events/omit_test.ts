import assert from "node:assert/strict";
import { documentEventSchema } from "../../src/events/events.ts";
import { fitEvent } from "../../src/events/fit.ts";
import { checkFilters } from "../../src/stream/settings.ts";
import { describe, it } from "../support/bdd.ts";
import { collect, settingsOf } from "../support/stream.ts";

const INPUT = [
  { id: "a", title: "Oslo votes", body: "secret words on Oslo.", date: "2026-03-04", by: "secret" },
  { docId: "b", text: "Lima has secret words.", last: true, meta: "secret" },
];

describe("omit", () => {
  it("leaves out what it names, says so, and changes nothing else", async () => {
    const { events: whole } = await collect(INPUT);
    const { events } = await collect(INPUT, { omit: ["text", "entities", "meta"] });
    assert.doesNotMatch(JSON.stringify(events), /secret/);
    events.forEach((event, i) => {
      documentEventSchema.parse(event);
      assert.deepEqual([event.entities, event.entitiesOmitted], [[], true]);
      assert.ok(event.messages.every(({ textOmitted }) => textOmitted));
      for (const name of ["id", "groups", "published", "fingerprints"]) {
        assert.deepEqual(event[name], whole[i][name]);
      }
    });
    assert.ok(events[0].metaOmitted && events[1].messages[0].metaOmitted);

    const { events: [kept] } = await collect(INPUT, { omit: ["meta"] });
    assert.deepEqual([kept.messages, kept.entities], [whole[0].messages, whole[0].entities]);
  });

  it("holds for the events of entities", async () => {
    const { events } = await collect(INPUT, { emit: "entity", omit: ["meta"] });
    assert.deepEqual(events.map(({ meta, metaOmitted }) => meta ?? metaOmitted), [
      true,
      true,
      true,
    ]);
    const neither = settingsOf({ emit: "entity", omit: ["entities"] });
    assert.throws(() => checkFilters(neither), /nothing to publish/);
  });

  it("loses no group when an event without entities goes out in chunks", async () => {
    const text = Array.from({ length: 60 }, (_, i) => `Name${i}`).join(" and ");
    const { events: [event] } = await collect([{ docId: "a", text }], { omit: ["entities"] });
    const chunks = fitEvent(JSON.stringify(event), 2000).map((json) => JSON.parse(json));
    assert.ok(chunks.length > 2 && event.groups.length === 60);
    assert.deepEqual(chunks.flatMap(({ groups }) => groups), event.groups);
    assert.deepEqual(chunks.flatMap(({ messages }) => messages), event.messages);
  });
});
