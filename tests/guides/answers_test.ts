import assert from "node:assert/strict";
import { fitEvent } from "../../src/events/fit.ts";
import { loadTagger } from "../../src/tagger/tagger.ts";
import { parseLines, ROOT } from "../cli/run.ts";
import { describe, it } from "../support/bdd.ts";
import { collectRecords } from "../support/stream.ts";
import { duckdb, postgres } from "./databases.ts";

const guide = Deno.readTextFileSync(`${ROOT}/docs/guides/answers.md`);
const [BRIEFING, SHARE, NAMED_WITH, COMPANIES, ...untested] = [
  ...guide.matchAll(/```sql\n([^`]*)```/g),
]
  .map(([, sql]) => sql);

const WIRE = `Microsoft will close its research centre in the north of the country next spring, the
company said, ending twelve years of work on batteries and cooling systems. Mara Okafor, who has led
the centre since it opened, told staff that most of them would be offered other posts. Unions called
the decision short-sighted and asked for talks before the end of the month. The site employs about
four hundred engineers, and local officials fear that suppliers will follow it out of the region.
Microsoft said that it would keep paying for two university chairs until their terms run out.`
  .replaceAll("\n", " ");

const article = (key, title, body, published) => ({ key, value: { title, body, published } });
const message = (seq, text, last) => ({
  key: "blog",
  value: { seq, text, last, meta: { date: "2026-03-10" } },
});

/** Model-written. 4 March is a Wednesday, and 10 March is in the next week. */
const RECORDS = [
  article("wire", "Microsoft to close centre", WIRE, "2026-03-04T08:00:00Z"),
  article(
    "copy",
    "Jobs to go at Microsoft",
    `${WIRE}\nSign up for our newsletter.`,
    "2026-03-04T09:00:00Z",
  ),
  article("late-copy", "Microsoft pulls out", WIRE, "2026-03-05"),
  article(
    "wrong",
    "Microsoft is fined",
    "Microsoft must pay a fine over late reports.",
    "2026-03-04",
  ),
  article("killed", "Microsoft buys a bank", "Microsoft has bought a small lender.", "2026-03-04"),
  message(0, "Microsoft opens its annual meeting."),
  article(
    "odd",
    "Microsoft mends a fault",
    "Microsoft found \0 and \ud83d in C:\\u0000.",
    "2026-03-04",
  ),
  article("wrong", "Toyota is fined", "Toyota must pay a fine over late reports.", "2026-03-04"),
  { key: "killed", value: null },
  message(1, "Toyota sent Mara Okafor, who spoke for Toyota.", true),
  article("back", "Toyota recalls vans", "Toyota found a fault.", "2026-03-10"),
  { key: "back", value: null },
  article("back", "Toyota recalls cars", "Toyota found a fault in its brakes.", "2026-03-10"),
  article("long", "Boeing wins an order", [
    ...Array.from(
      { length: 12 },
      (_, i) => `Boeing will deliver lot ${i} in week ${i + 20}. `.repeat(3),
    ),
    "Mara Okafor signed it.",
  ], "2026-03-11"),
];

const watch = (...names) => names.map((name, i) => ({ id: `c${i + 1}`, name, type: "ORG" }));
const chunked = (events) =>
  events.flatMap((event) => fitEvent(JSON.stringify(event), 6000)).map((json) => JSON.parse(json));

/** The stream as it comes from Kafka and from a file, and both tagged again with one more client. */
async function tagStreams() {
  await using tagger = await loadTagger({ watch: watch("Microsoft", "Toyota"), workers: 1 });
  await using later = await loadTagger({
    watch: watch("Microsoft", "Toyota", "Boeing"),
    workers: 1,
  });
  const tag = async (records, tagger) => {
    const { events, deadLetters } = await collectRecords(records, {
      tagger,
      window: { maxMessages: 1 },
    });
    assert.deepEqual(deadLetters, []);
    return chunked(events);
  };
  const timed = RECORDS.map((record, i) => ({ ...record, timestamp: 1.8e12 + i }));
  const streams = [];
  for (const records of [timed, RECORDS]) {
    const first = await tag(records, tagger);
    assert.ok(first.filter(({ chunk }) => chunk).length > 2);
    streams.push({ first, second: await tag(first.map((value) => ({ value })), later) });
  }
  return streams;
}

const STANDING = "SELECT doc_id, story FROM docl_answers.articles ORDER BY doc_id";
const STORIES = [
  "back|back",
  "blog|blog",
  "copy|wire",
  "late-copy|wire",
  "long|long",
  "odd|odd",
  "wire|wire",
  "wrong|wrong",
];
const FIRST_WEEK = ["2026-03-02|c1|2|66.7", "2026-03-02|c2|1|33.3"];
const SHARES = [...FIRST_WEEK, "2026-03-09|c1|1|33.3", "2026-03-09|c2|2|66.7"];
const SHARES_AFTER = [
  ...FIRST_WEEK,
  "2026-03-09|c1|1|25",
  "2026-03-09|c2|2|50",
  "2026-03-09|c3|1|25",
];

describe("the guide from events to answers", () => {
  let streams;

  for (const open of [duckdb, postgres]) {
    it(`gives the right answers in ${open.name}`, async () => {
      const [kafka, file] = await (streams ??= tagStreams());
      await using db = await open();
      const afresh = async (...loads) => {
        await db.query("DROP TABLE docl_events");
        for (const events of loads) await db.load(events);
      };
      // One correction overtakes its article, and the end of the stream comes twice.
      const { first } = kafka, correction = first.findLast(({ docId }) => docId === "wrong");
      await db.load([
        correction,
        ...first.filter((event) => event !== correction),
        ...first.slice(-2),
      ]);
      assert.deepEqual(untested, []);
      assert.deepEqual(await db.query(STANDING), STORIES);
      assert.deepEqual(await db.query(BRIEFING), [
        "Microsoft to close centre||2|true|true",
        "Microsoft mends a fault||1|true|true",
      ]);
      assert.deepEqual(await db.query(BRIEFING.replace("03-04", "03-05")), [
        "Microsoft pulls out||1|false|true",
      ]);
      assert.deepEqual(await db.query(SHARE), SHARES);
      const named = async (sql) => (await db.query(sql)).map((row) => row.replace(/ [^|]*/, ""));
      assert.deepEqual(await named(NAMED_WITH), ["Microsoft|2", "Boeing|1", "Toyota|1"]);
      assert.deepEqual(await named(COMPANIES), ["Microsoft|3|5", "Toyota|3|3", "Boeing|1|1"]);

      // A second run, and then the first one again.
      await db.load([...kafka.second, ...first]);
      assert.deepEqual([await db.query(STANDING), await db.query(SHARE)], [STORIES, SHARES_AFTER]);

      // Without times, and with a second run that has only what was later corrected or retracted.
      const stale = file.second.filter(({ messages }) =>
        /Microsoft (is|buys)|vans/.test(messages?.[0]?.text)
      );
      await afresh([...file.first, ...stale]);
      assert.deepEqual([await db.query(STANDING), await db.query(SHARE)], [STORIES, SHARES]);
      await db.load(file.second);
      assert.deepEqual([await db.query(STANDING), await db.query(SHARE)], [STORIES, SHARES_AFTER]);

      // The first release's groups have no ids.
      await afresh(
        parseLines(Deno.readTextFileSync(`${ROOT}/fixtures/formats/events-1-unlinked.jsonl`)),
      );
      assert.deepEqual(await db.query(NAMED_WITH.replace("mara-okafor", "kenya")), ["Siemens|1"]);
    });
  }
});
