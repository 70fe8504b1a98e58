import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { useScratch } from "../files/scratch.ts";
import { articleEvent } from "../live/support.ts";
import { describe, it } from "../support/bdd.ts";
import { useBrowser } from "../support/browser.ts";
import { fingerprintsOf, pageOf } from "./support.ts";

describe("the page from files, in a browser", () => {
  const scratch = useScratch();
  const browser = useBrowser();
  const { shows } = browser;
  async function open(events) {
    await browser.page.open(pathToFileURL(scratch.write("page.html", pageOf(events))).href);
    return browser.page;
  }
  const many = (count, text) =>
    Array.from({ length: count }, (_, i) => articleEvent(`a${i}`, text(i)));

  it("can be used by keyboard, from the index to a card and out of it", async () => {
    const page = await open(many(3, (i) => `[Kenya|LOC] and [Oslo|LOC] ${i}`));
    await page.press("Tab");
    await shows("#index :focus", ["Skip the index"]);
    await page.press("Enter", "Tab", "Tab");
    await shows(":focus", ["Next"]);
    await page.press("Enter", "Tab", "Tab", "Tab", "Enter");
    await shows("#d2 .card .title b", ["Kenya"]);
    await page.press("Escape");
    await shows(".card", []);
    await page.press("Tab", "Enter");
    await shows(".card .title b", ["Oslo"]);
  });

  it("keeps a card on a short or narrow screen, and closes it under the pointer", async () => {
    const event = articleEvent("a", `${"Rain. ".repeat(60)}[Kenya|LOC]`);
    const { seq, start, end } = event.entities[0];
    event.entities[0].evidence = Array(8).fill({ seq, start, end, draftType: "O", weight: 0.1 });
    const page = await open([event]);
    for (const screen of [{ height: 500 }, { height: 260 }, { width: 340, height: 500 }]) {
      await page.setScreen(screen);
      await page.click("mark label");
      await shows(".card:popover-open .title b", ["Kenya"]);
      await page.until(`(({ top, left, bottom, right }) =>
        top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth
      )(document.querySelector(".card").getBoundingClientRect())`);
      await browser.fitsItsWidth();
      await page.press("Escape");
      await shows(".card", []);
    }
    await page.click("mark label");
    await page.click(".close");
    await shows(".card:popover-open", []);
  });

  it("unfolds every name, and every story of a name", async () => {
    const page = await open(many(25, (i) => `[Kenya|LOC] and [Town${i}|LOC]`));
    await page.click("#index section summary");
    assert.equal((await page.texts("#index section li a")).length, 25);
    await page.click(".rest > summary");
    assert.equal((await page.texts("#index section summary bdi")).length, 26);
  });

  it("folds a story's copies under its first, and counts it once", async () => {
    const copy = (docId, source, text) =>
      articleEvent(docId, text, { meta: { source }, ...fingerprintsOf("flood", 8) });
    const page = await open([
      copy("a", "Wire", "[Lima|LOC] floods"),
      articleEvent("b", "[Lima|LOC] votes"),
      copy("c", "Post", "Floods in [Lima|LOC], [Peru|LOC]"),
    ]);
    await shows("article h2 > bdi, .copies summary", ["a", "2 copies: Wire, Post", "b"]);
    await shows("#index section summary", ["Limain 2", "Peruin 1"]);
    await shows("#index > details li :is(a, i)", [
      "Lima floods",
      "2 copies: Wire, Post",
      "Lima votes",
    ]);
    await page.click(".copies summary");
    await shows("article h2 > bdi", ["a", "c", "b"]);
  });
});
