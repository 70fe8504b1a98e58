import assert from "node:assert/strict";
import { fitEvent } from "../../src/events/fit.ts";
import { ttlCache } from "../../src/live/ttl_cache.ts";
import { best } from "../../src/live/trends.ts";
import { offsetConverter } from "../../src/text/offsets.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { fingerprintsOf } from "../render/support.ts";
import {
  articleEvent,
  counts,
  holding,
  linked,
  minutesAgo,
  retraction,
  written,
} from "./support.ts";

describe("the live page's store", () => {
  it("replaces a corrected article, and removes a retracted one", () => {
    const first = articleEvent("a", "[Ann Holt|PER] was held.");
    const { store, view, whole } = holding([first, { ...first, id: "again" }]);
    assert.ok(!whole("a").corrected);
    store.add(articleEvent("a", "[Ben Roy|PER] was held."));
    assert.deepEqual(counts(view().top.people), ["Ben Roy 1"]);
    assert.ok(whole("a").corrected);
    store.add(retraction("a"));
    store.add(retraction("never seen"));
    assert.deepEqual([view().articles, view().top.people, store.bytes], [[], [], 0]);
  });

  it("joins the parts and chunks of one document, in order and once", () => {
    const body = Array.from(
      { length: 20 },
      (_, i) => [`p${i}`, `[Oslo|LOC] ${i} ${"x".repeat(200)}`],
    );
    const chunks = fitEvent(JSON.stringify(articleEvent("a", Object.fromEntries(body))), 3000).map((
      json,
    ) => JSON.parse(json));
    assert.ok(chunks.length > 2);
    const later = (part) => articleEvent("a", `[Oslo|LOC] ${19 + part}`, { part });
    const { view, whole } = holding([...chunks, later(2), later(1), later(1), ...chunks]);
    const numbers = whole("a").paragraphs.map((runs) => written(runs).split(" ", 2).join(" "));
    assert.deepEqual(numbers, Array.from({ length: 22 }, (_, i) => `[Oslo] ${i}`));
    assert.deepEqual(view().top.places.map(({ stories, mentions }) => [stories, mentions]), [[
      1,
      22,
    ]]);
  });

  it("joins parts that come before the opening, and takes that for no correction", () => {
    const part = (part) => articleEvent("a", `Part ${part}.`, { part, ...minutesAgo(9 - part) });
    const { paragraphs, corrected, incomplete } = holding([part(5), part(0), part(2)]).whole("a");
    assert.deepEqual(paragraphs.map(written), ["Part 0.", "Part 2.", "Part 5."]);
    assert.deepEqual([corrected, incomplete], [undefined, undefined]);
  });

  it("takes an article that another model has tagged again", () => {
    const first = articleEvent("a", "[Ann|PER] Holt");
    const again = articleEvent("a", "[Ann Holt|PER]", { id: first.id, model: "test@2" });
    assert.deepEqual(counts(holding([first, again]).view().top.people), ["Ann Holt 1"]);
  });

  it("ranks a name by its role, whatever its type is called", () => {
    const roles = { Ann: { role: "person" }, Monday: { role: "time" } };
    const { view, whole } = holding([linked(articleEvent("a", "[Ann|WHO] [Monday|WHEN]"), roles)]);
    assert.deepEqual([counts(view().top.people), whole("a").entries.length], [["Ann 1"], 1]);
  });

  it("counts a story once, through corrections and retractions of its copies", () => {
    const copy = (docId, text) => articleEvent(docId, text, fingerprintsOf("flood", 6));
    const { store, view, listed } = holding([
      copy("a", "[Lima|LOC] floods"),
      copy("b", "[Lima|LOC], [Peru|LOC]"),
      copy("c", "[Lima|LOC] [Lima|LOC]"),
    ]);
    const places = () => counts(view().top.places);
    assert.deepEqual([listed(), places()], [["a"], ["Lima 1", "Peru 1"]]);
    assert.deepEqual([listed({ entity: "name:peru" }), listed({ search: "peru" })], [["b"], ["b"]]);
    store.add(retraction("a"));
    assert.deepEqual([listed(), view().articles[0].copies], [["b"], "2 copies"]);
    store.add(articleEvent("c", "[Lima|LOC] votes", fingerprintsOf("vote")));
    assert.deepEqual([listed(), places()], [["c", "b"], ["Lima 2", "Peru 1"]]);
  });

  it("takes no more memory than it reckons, whatever markup the text was cut from", async () => {
    const probe = new URL("memory_probe.ts", import.meta.url).href;
    const args = ["run", "--allow-all", "--v8-flags=--expose-gc", probe];
    const { stdout } = await new Deno.Command(Deno.execPath(), { args, stderr: "inherit" })
      .output();
    const { grown, estimated } = JSON.parse(new TextDecoder().decode(stdout));
    assert.ok(grown < 1.5 * estimated, `${grown} against ${estimated}`);
  });

  it("keeps the first and latest parts of an endless document, and says so", () => {
    const parts = Array.from(
      { length: 500 },
      (_, part) => articleEvent("a", `[N${part}|PER].`, { part }),
    );
    const { store, whole } = holding(parts);
    const { paragraphs, incomplete } = whole("a");
    assert.deepEqual([paragraphs[0], paragraphs.at(-1)].map(written), ["[N0].", "[N499]."]);
    assert.deepEqual([incomplete, paragraphs.length, store.entries.size], [true, 200, 200]);
  });

  it("shows an HTML body as text, with its entities in place, in any unit of offsets", () => {
    const body = "<div><p>😀 &ldquo;<b>[AT&amp;T|ORG]</b>&rdquo; left\n[Malm&ouml;|LOC].</p>" +
      "<script>alert(1)</script><!-- x --><p>Is 3 < 4 in <[Lima|LOC]>?<br>Yes.</p></div>";
    for (const offsets of ["utf16", "codepoint", "utf8"]) {
      const event = articleEvent("a", { title: "On [Oslo|LOC].", body }, { offsets });
      for (const entity of event.entities) {
        const convert = offsetConverter(event.messages[entity.seq].text, offsets);
        Object.assign(entity, { start: convert(entity.start), end: convert(entity.end) });
      }
      const { headline, paragraphs } = holding([event]).whole("a");
      assert.deepEqual([headline, ...paragraphs].map(written), [
        "On [Oslo].",
        "😀 “[AT&T]” left [Malmö].",
        "Is 3 < 4 in <[Lima]>?\nYes.",
      ]);
    }
  });

  it("counts by id, and leaves out dates and amounts", () => {
    const { view, whole } = holding([
      articleEvent("a", "[U.S.|GPE] and [America|GPE] on [Monday|DATE]"),
      articleEvent("b", "[America|GPE] and a [Kenyan|NORP]"),
    ]);
    assert.deepEqual(counts(view().top.places), ["United States 2", "Kenya 1"]);
    assert.deepEqual(view().places.map(({ lat }) => lat), [40, 1]);
    assert.deepEqual(whole("a").entries.map(({ id }) => id), ["wikidata:Q30"]);
  });

  it("counts the events of release 0.1, which have no ids, by name", () => {
    const old = (docId) => {
      const event = articleEvent(docId, "[Oslo|LOC]");
      return { ...event, groups: event.groups.map(({ id: _, salience: __, ...group }) => group) };
    };
    const { view, listed } = holding([old("a"), old("b")]);
    assert.deepEqual(counts(view().top.places), ["Oslo 2"]);
    assert.deepEqual(listed({ entity: "name:oslo" }), ["b", "a"]);
  });

  it("finds what rises within the span, and not what merely follows the day's volume", () => {
    const at = (minutes, text) => articleEvent(`${minutes}`, text, minutesAgo(minutes));
    const { view } = holding([
      at(500, "[Rome|LOC] [Lima|LOC]"),
      ...[55, 50, 45, 40].map((minutes) => at(minutes, "[Oslo|LOC] [Rome|LOC]")),
      ...[9, 8, 7, 6].map((minutes) => at(minutes, "[Oslo|LOC]")),
      ...[5, 4, 3, 2].map((minutes) => at(minutes, "[Oslo|LOC] [Lima|LOC]")),
    ]);
    assert.deepEqual(counts(view({ span: "60" }).rising.places), ["Lima 4"]);
    assert.deepEqual(counts(view({ span: "15" }).top.places), ["Oslo 8", "Lima 4"]);
  });

  it("lists an entity's articles by salience, and watched ones alone", () => {
    const { listed } = holding([
      articleEvent("second", "[Rome|LOC] [Oslo|LOC]"),
      articleEvent("first", "[Oslo|LOC]"),
      articleEvent("third", "[Veltrix|ORG] [Rome|LOC] [Oslo|LOC]"),
      articleEvent("none", "[Rome|LOC]"),
    ]);
    assert.deepEqual(listed({ entity: "name:oslo" }), ["first", "second", "third"]);
    assert.deepEqual(listed({ entity: "name:unknown" }), []);
    assert.deepEqual(listed({ watched: "true" }), ["third"]);
  });

  it("searches for words and phrases in any case, with or without accents", () => {
    const { store, listed } = holding([
      articleEvent("a", "<p class=iran>Lucía O’Neil flew to São Paulo (C++).</p>"),
      articleEvent("b", "Paulo flew to Tirana and Iran. 北京市 Иран"),
    ]);
    const cases = {
      "LUCIA sao": "a",
      "o'neil (c++": "a",
      "iran": "b",
      "rana": "",
      "paulo flew": "ba",
      '"paulo flew"': "b",
      "京": "b",
      ".*": "",
      "Iran?": "b",
      "¿(tirana), —": "b",
      '"ira"': "",
      '"Iran?"': "b",
      "IRA": "",
      "ira": "b",
      "ран": "",
      "иран": "b",
    };
    for (const [search, found] of Object.entries(cases)) {
      assert.equal(listed({ search }).join(""), found, search);
    }
    store.add(articleEvent("b", "Corrected."));
    store.add(articleEvent("c", "Iranians"));
    assert.deepEqual(listed({ search: "iran" }), ["c"]);
  });

  it("quotes a match that lies past the opening, in whole words of its paragraph", () => {
    const body = `${"Rain fell. ".repeat(50)}The levee broke.\n\nMore.`;
    const { view } = holding([articleEvent("a", { title: "Lima floods", body })]);
    const excerpt = (search) => view({ search }).articles[0].excerpt;
    assert.equal(excerpt("lima rain"), undefined);
    assert.equal(excerpt("lima levee"), `fell. ${"Rain fell. ".repeat(5)}The levee broke.`);
    assert.equal(excerpt("more"), "More.");
  });

  it("holds later arrivals back on request, but not corrections or retractions", () => {
    const { store, view } = holding([articleEvent("a", "one."), articleEvent("b", "two.")]);
    const upTo = String(view().latest);
    for (const event of [articleEvent("c", "new."), articleEvent("a", "three."), retraction("b")]) {
      store.add(event);
    }
    const { articles, newer } = view({ upTo });
    assert.deepEqual([articles.map(({ paragraphs }) => written(paragraphs[0])), newer], [
      ["three."],
      1,
    ]);
  });

  it("stays within its limits and agrees with a recount, whatever comes", async () => {
    const step = fc.record({
      docId: fc.constantFrom(..."abcdefgh"),
      names: fc.array(fc.constantFrom(..."ABCDEFG"), { maxLength: 5 }),
      part: fc.nat(2),
      retracts: fc.nat(5).map((n) => n === 0),
    });
    const limits = { maxArticles: fc.integer({ min: 1, max: 8 }), maxBytes: fc.nat(20_000) };
    await fc.assert(
      fc.property(fc.array(step, { size: "medium" }), fc.record(limits), (steps, limits) => {
        const { store, view, whole } = holding([], limits);
        for (const { docId, names, part, retracts } of steps) {
          const text = names.map((name) => `[${name}|PER].`).join(" ");
          store.add(retracts ? retraction(docId) : articleEvent(docId, text, { part }));
          assert.ok(store.size <= limits.maxArticles && store.bytes <= limits.maxBytes);
        }
        const shown = store.articles().flatMap(({ docId }) => whole(docId).paragraphs.flat())
          .filter(({ type }) => type).map(({ text }) => text);
        const counted = view().top.people.flatMap(({ name, mentions }) =>
          Array(mentions).fill(name)
        );
        assert.deepEqual(counted.sort(), shown.sort());
        assert.equal(store.entries.size, new Set(shown).size);
        for (const { docId } of store.articles()) store.add(retraction(docId));
        assert.deepEqual([store.bytes, store.entries.size], [0, 0]);
      }),
    );
  });

  it("uses a costly result again for ten times its cost, and a cheap one never", () => {
    let [now, made] = [0, 0];
    const cached = ttlCache(() => now);
    const get = (key, cost) => cached(key, () => (now += cost, [++made]))[0];
    assert.deepEqual([get("cheap", 1), get("cheap", 1), get("dear", 50), get("dear", 50)], [
      1,
      2,
      3,
      3,
    ]);
    now += 501;
    assert.equal(get("dear", 50), 4);
  });

  it("picks the best as a stable sort would", async () => {
    await fc.assert(
      fc.property(
        fc.array(fc.nat(9), { size: "medium" }),
        fc.integer({ min: 1, max: 9 }),
        (scores, count) => {
          const items = [...scores.keys()];
          const sorted = items.filter((i) => scores[i] > 0).sort((a, b) => scores[b] - scores[a]);
          assert.deepEqual(best(items, count, (i) => scores[i]), sorted.slice(0, count));
        },
      ),
    );
  });
});
