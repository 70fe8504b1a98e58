import assert from "node:assert/strict";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { articleEvent, counts, holding, minutesAgo, retraction, written } from "./support.ts";

describe("time in the live page", () => {
  const published = (docId, published, text = "x") => articleEvent(docId, text, { published });

  it("goes by the article's own time, from the event or an earlier release's meta", () => {
    const inMeta = (docId, date) => articleEvent(docId, "x", { meta: { date }, ...minutesAgo(1) });
    const { view } = holding([
      { ...published("a", "2005-03-04T12:00:00+02:00"), ...minutesAgo(1) },
      published("b", "2005-03-03"),
      published("zoneless", "2004-01-01T09:30:00.000"),
      inMeta("c", "March 2, 2005"),
      inMeta("d", "Tue, 01 Mar 2005 09:00:00 GMT"),
      inMeta("e", 1e9),
    ]);
    assert.deepEqual(view().articles.map(({ time }) => time), [
      "2005-03-04T10:00:00.000Z",
      "2005-03-03",
      "2005-03-02",
      "2005-03-01T09:00:00.000Z",
      "2004-01-01T09:30:00.000",
      "2001-09-09T01:46:40.000Z",
    ]);
  });

  it("opens on the whole of a file, and on a topic's last day with a sign of the rest", () => {
    const events = [
      articleEvent("old", "x", minutesAgo(3000)),
      articleEvent("new", "x", minutesAgo(1)),
    ];
    assert.deepEqual(holding(events, { state: "ended" }).listed(), ["new", "old"]);
    const { span, matching, outside } = holding(events, { endless: true }).view();
    assert.deepEqual([span, matching, outside], [1440, 1, 1]);
    assert.deepEqual(holding(events.slice(0, 1), { endless: true }).listed(), ["old"]);
  });

  it("ends spans at the newest dated article once a file has been read", () => {
    const events = [
      published("new", "2005-03-02T12:00:00Z"),
      published("old", "2005-03-01T12:00:00Z"),
    ];
    assert.deepEqual(holding(events).listed({ span: "60" }), []);
    events.push(articleEvent("undated", "x"));
    assert.deepEqual(holding(events, { state: "ended" }).listed({ span: "60" }), ["new"]);
  });

  it("takes no rise from the order of reading", () => {
    const texts = [...Array(6).fill("[Oslo|LOC]"), ...Array(6).fill("[Lima|LOC]")];
    const rise = (timeOf) => {
      const { store, view } = holding([], { state: "ended" });
      for (const [i, text] of texts.entries()) {
        store.add(articleEvent(`${i}`, text, timeOf(i)), Date.now() - 60_000 * (12 - i));
      }
      return [view().timeless, ...counts(view().rising.places)];
    };
    assert.deepEqual(rise(() => ({})), ["undated"]);
    assert.deepEqual(rise((i) => minutesAgo(60 - i / 100)), ["brief"]);
    assert.deepEqual(rise((i) => minutesAgo(60 - i)), [undefined, "Lima 6"]);
  });

  it("drops the oldest articles, in whatever order they come", () => {
    const events = [1, 50, 2, 40, 30].map((ago) => articleEvent(`${ago}`, "x", minutesAgo(ago)));
    const { view, listed } = holding(events, { maxArticles: 2 });
    assert.deepEqual([listed(), view().heldSince], [["1", "2"], events[2].time]);
  });

  it("joins no chunk of an overtaken version to the latest", () => {
    const chunk = (index) =>
      articleEvent("a", "Old.", { chunk: { index, count: 2 }, ...minutesAgo(5) });
    const { whole } = holding([articleEvent("a", "New.", minutesAgo(1)), chunk(0), chunk(1)]);
    assert.deepEqual(whole("a").paragraphs.map(written), ["New."]);
  });

  it("ends with an article's latest version or tombstone, in whatever order they come", async () => {
    const steps = fc.uniqueArray(fc.tuple(fc.nat(50), fc.boolean()), {
      selector: ([ago]) => ago,
      minLength: 1,
    });
    await fc.assert(fc.property(steps, (steps) => {
      const { view } = holding(steps.map(([ago, retracts]) => ({
        ...retracts ? retraction("a") : articleEvent("a", `${ago}.`),
        ...minutesAgo(ago),
      })));
      const [[ago, retracts]] = steps.toSorted(([a], [b]) => a - b);
      const shown = view().articles.map(({ paragraphs }) => written(paragraphs[0]));
      assert.deepEqual(shown, retracts ? [] : [`${ago}.`]);
    }));
  });
});
