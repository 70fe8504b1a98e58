import assert from "node:assert/strict";
import { isoDate, publishedOf } from "../../src/events/published.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { collect, collectRecords } from "../support/stream.ts";

const each = (cases) => {
  for (const [written, iso] of cases) assert.equal(isoDate(written), iso, JSON.stringify(written));
};

describe("a published time", () => {
  it("is in UTC where its zone is known", () => {
    const all = [
      "2026-03-04T15:30:00Z",
      "2026-03-04 17:30:00.000000+02",
      "2026-03-04T21:00+05:30",
      "20260304T153000Z",
      "Wed, 04 Mar 2026 15:30:00 GMT",
      "Wed, 4 Mar 2026 10:30 EST",
      "Wed Mar 04 2026 16:30:00 GMT+0100 (Central European Standard Time)",
      "March 4th, 2026 at 7:30 a.m. PST",
      "mer., 04 mars 2026 16:30:00 +0100",
      1772638200,
      "1772638200000",
      1772638200000000,
      { $date: { $numberLong: "1772638200000" } },
    ];
    each(all.map((written) => [written, "2026-03-04T15:30:00.000Z"]));
  });

  it("gets no zone that it did not have", () => {
    const all = [
      "2026-03-04 15:30",
      "20260304153000",
      "4 Mar 2026 3:30 PM IST",
      "04.03.2026, 15:30",
    ];
    each(all.map((written) => [written, "2026-03-04T15:30:00.000"]));
  });

  it("stays a date where it is one", () => {
    const all = ["2026-03-14", "2026/3/14", 20260314, "14 March 2026", "Saturday, Mar. 14, 2026"];
    all.push("14/03/2026", "3/14/2026", "14. März 2026", "14 de marzo de 2026", "14-Mar-2026");
    each([...all.map((written) => [written, "2026-03-14"]), ["03/03/2026", "2026-03-03"]]);
  });

  it("is never a guess", () => {
    const none = ["01/02/2026", "01-02-2026 10:00", "14/03/26", "2026-02-30", "2026-13-01", "2026"];
    none.push("Issue 12", "2 hours ago", "March 2026", "0001-01-01T00:00:00Z", "1970-01-01", "");
    each([...none, 0, -5, 46085, true, null, [], {}].map((written) => [written, undefined]));
  });

  it("reads what JavaScript writes, and what it gave itself", async () => {
    const dates = fc.date({ min: new Date(2e11), max: new Date(3.9e12), noInvalidDate: true });
    await fc.assert(fc.property(dates, fc.string(), (date, text) => {
      each([[date.toJSON(), date.toJSON()], [date.getTime(), date.toJSON()]]);
      date.setUTCMilliseconds(0);
      each([[date.toUTCString(), date.toJSON()]]);
      const read = isoDate(`2026-03-04${text}`);
      assert.equal(isoDate(read), read);
    }));
  });

  it("comes from the first usable field of any shape", () => {
    const of = (meta) => publishedOf({ meta, messages: [] });
    assert.equal(of({ Published_At: "soon", date: "2026-03-04" }), "2026-03-04");
    assert.equal(
      of({ date: "2026-03-04T17:30", date_gmt: "2026-03-04T15:30" }),
      "2026-03-04T15:30:00.000Z",
    );
    assert.equal(of({ meta: { pubDate: "4 Mar 2026" } }), "2026-03-04");
    assert.equal(of("2026-03-04"), undefined);
  });

  it("gets one warning where it cannot be told", async () => {
    const records = ["2026-03-04", "04/03/2026", "05/03/2026"]
      .map((date, id) => ({ value: { id, title: "Oslo votes", date } }));
    const { warnings } = await collectRecords(records);
    assert.equal(warnings.length, 1);
    assert.match(warnings[0], /"date" has "04\/03\/2026"/);
  });

  it("is on the events of articles, of messages and of entities", async () => {
    const input = [
      { id: "a", title: "Oslo votes", publishedAt: "2026-03-04T16:30:00+01:00" },
      { docId: "b", text: "Lima votes.", last: true, meta: { date: "2026-03-05" } },
      { docId: "c", text: "Quito votes.", last: true },
    ];
    for (const emit of ["document", "entity"]) {
      const { events } = await collect(input, { emit });
      assert.deepEqual(events.map(({ published }) => published), [
        "2026-03-04T15:30:00.000Z",
        "2026-03-05",
        undefined,
      ]);
    }
  });
});
