import assert from "node:assert/strict";
import { describe, it } from "../support/bdd.ts";
import { collectRecords, outline } from "../support/stream.ts";

const run = (values, options?) => collectRecords(values.map((value) => ({ value })), options);
const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));

function assertWarnings({ warnings }, patterns) {
  assert.equal(warnings.length, patterns.length, `${warnings}`);
  patterns.forEach((pattern, i) => assert.match(warnings[i], pattern));
}

describe("a pipeline's advice", () => {
  it("names a field flag that matches nothing, once, in a long input or a short one", async () => {
    const fields = { meta: "publishedAt,source", seq: "n" };
    for (const [count, records] of [[50, "20 records"], [1, "record"]]) {
      const result = await run(many(count, (n) => ({ docId: "a", n, text: "A" })), { fields });
      assertWarnings(result, [
        RegExp(`--meta-field "publishedAt,source" .* first ${records}; it takes one`),
      ]);
    }
    const options = { articles: true, fields: { texts: ["title", "bdy"] } };
    assertWarnings(await run([{ id: 1, title: "A" }], options), [/--text-fields "bdy"/]);
  });

  it("names a message's field whose text is not tagged, once", async () => {
    const titled = many(3, (seq) => ({ docId: "a", title: "A", text: "B", seq }));
    assertWarnings(await run(titled), [/"title" is not tagged/]);
    assertWarnings(await run(titled, { articles: false }), []);
    assertWarnings(await run(many(3, (id) => ({ id, title: "A", body: "B" }))), []);
  });

  it("says when every text is empty, and not when some are", async () => {
    const empty = many(3, (docId) => ({ docId, text: " " }));
    assertWarnings(await run(empty), [/^in: every text is empty/]);
    assertWarnings(await run([...empty, { docId: "a", text: "A" }]), []);
  });

  it("numbers the parts of documents that overflow the window", async () => {
    const count = 22_000;
    const values = many(2 * count, (i) => ({ docId: i % count, text: "a", last: i >= count }));
    const result = await run(values);
    const first = result.events.filter(({ docId }) => docId === "0");
    assert.deepEqual(first.map(outline), ["0#0 capacity 0", "0#1 last 1"]);
    assertWarnings(result, []);
  });
});
