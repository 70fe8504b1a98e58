// The pages in a real browser: `chromium` on the PATH, or the program that CHROMIUM names.
import assert from "node:assert/strict";
import { after, before } from "node:test";
import { silentLogger } from "../../src/log.ts";
import { serveApi } from "../../src/api/api.ts";
import { eventSettingsSchema } from "../../src/stream/settings.ts";
import { Chromium, eventually } from "../../tools/chromium.ts";
import { afterEach, describe, it } from "../support/bdd.ts";
import { fakeTagger } from "../support/fake_tagger.ts";
import { startDocl } from "../server/support.ts";
import { articleEvent, minutesAgo, retraction, startWatch } from "./support.ts";

const story = (docId, title, fields) => articleEvent(docId, { title, body: "More." }, fields);

async function startApi() {
  const settings = eventSettingsSchema.parse({});
  return await serveApi({
    tagger: fakeTagger(),
    settings,
    listen: 0,
    logger: silentLogger,
    graceMs: 100,
  });
}

describe("the pages, in Chromium", () => {
  let page;
  before(async () => page = await Chromium.start());
  after(() => page?.[Symbol.asyncDispose]());
  afterEach(async () => {
    await page.setScreen({});
    assert.deepEqual(page.problems.splice(0), []);
  });

  /** Waits until the visible elements that match have these texts. */
  async function shows(selector, expected) {
    const matches = async () => (await page.texts(selector)).join("\n") === expected.join("\n");
    await eventually(selector, matches).catch(() => {});
    assert.deepEqual(await page.texts(selector), expected);
  }
  const headlines = (...expected) => shows("article h3", expected);
  const fitsItsWidth = async () =>
    assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"));

  it("shows articles as they come, are corrected and are retracted", async () => {
    await using watch = await startWatch();
    page.requests.length = 0;
    await page.open(watch.url);
    await shows("#empty h3", ["No articles yet"]);
    watch.add(story("a", "[Ann Holt|PER] held in [Kenya|LOC]"), story("b", "[Veltrix|ORG] grows"));
    await headlines("Veltrix grows", "Ann Holt held in Kenya");
    await shows("h3 mark", ["Veltrix", "Ann Holt", "Kenya"]);
    await shows(".has-watched mark.watched, #watched-names bdi", ["Veltrix", "Veltrix"]);
    await shows("#labels text", ["Kenya"]);
    await page.until("document.querySelector('#map .land').getBBox().width > 3000");

    watch.add(story("a", "[Ben Roy|PER] held"), retraction("b"));
    await headlines("Ben Roy held");
    await shows("#top-people .name, .badge, #labels text", ["Corrected", "Ben Roy"]);
    assert.deepEqual(page.requests.filter((url) => !url.startsWith(watch.url)), []);
  });

  it("lists a name's articles by salience, from the text or the map, over the chosen span", async () => {
    await using watch = await startWatch();
    watch.add(
      story("a", "[Kenya|LOC] votes", minutesAgo(30)),
      story("b", "[Oslo|LOC] greets [Kenya|LOC]", minutesAgo(2)),
      story("c", "[Oslo|LOC] sleeps", minutesAgo(1)),
    );
    await page.open(watch.url);
    await page.click("h3 mark");
    await headlines("Oslo sleeps", "Oslo greets Kenya");
    await page.click("#places circle");
    await headlines("Kenya votes", "Oslo greets Kenya");
    await shows("#about", ["country · wikidata:Q114"]);
    await page.click("[name=span][value='15']");
    await headlines("Oslo greets Kenya");
    await page.evaluate("history.back()");
    await headlines("Kenya votes", "Oslo greets Kenya");
  });

  it("can be used by keyboard, and keeps the reader's place", async () => {
    await using watch = await startWatch();
    const long = { title: "[Lima|LOC] floods", body: `${"Rain. ".repeat(200)}The end.` };
    watch.add(articleEvent("a", long), story("b", "[Oslo|LOC] sleeps"));
    await page.open(watch.url);
    await headlines("Oslo sleeps", "Lima floods");
    await page.press("j", "j", "o");
    await page.until("document.activeElement.textContent.includes('The end.')");

    watch.add(story("c", "[Rome|LOC] wakes"));
    await shows("#newer", ["1 new article ↑"]);
    await shows("article:focus h3", ["Lima floods"]);
    await page.press("Tab", "Enter");
    await shows("#heading, article h3", ["Lima", "Lima floods"]);
    await page.press("Escape");
    await headlines("Rome wakes", "Oslo sleeps", "Lima floods");
    await page.press("/", ..."oslo");
    await headlines("Oslo sleeps");
    await page.press("Tab", "ArrowRight");
    await shows("#count", ["1 article with “oslo” in the last 7 days"]);
  });

  it("highlights what a search found, across marks and past the opening", async () => {
    await using watch = await startWatch();
    const body = `${"Rain. ".repeat(200)}\n\nThe levee broke.`;
    watch.add(articleEvent("a", { title: "Now [Líma|LOC] floods", body }));
    await page.open(`${watch.url}#search="lima floods" levee`);
    await shows(".excerpt", ["The levee broke."]);
    const found = () => page.evaluate(`[...CSS.highlights.get("found")].map(String)`);
    assert.deepEqual(await found(), ["Líma floods", "levee"]);
    await page.press("j", "o");
    await shows(".excerpt", []);
    assert.deepEqual(await found(), ["Líma floods", "levee"]);
  });

  it("ranks OntoNotes' types as people, organisations and places", async () => {
    await using watch = await startWatch();
    watch.add(story("a", "[Ann Holt|PERSON] left [Acme|ORG] for [Kenya|GPE] on [Monday|DATE]"));
    await page.open(watch.url);
    await shows("h3 mark", ["Ann Holt", "Acme", "Kenya", "Monday"]);
    await shows(".rankings .name", ["Ann Holt", "Acme", "Kenya"]);
    await page.click("#top-people a");
    await shows("#about", ["person"]);
  });

  it("keeps hostile text as text, also on a narrow screen", async () => {
    await using watch = await startWatch();
    const attack = `"'><img src=x onerror=alert(1)>`;
    const escaped = "&lt;script&gt;alert(2)&lt;/script&gt;";
    const event = articleEvent(attack, {
      title: `${escaped} \u202eevil [${"W".repeat(150)}|PER]`,
      body: `<script>alert(3)</script><img src="/pixel" onerror="alert(4)">` +
        `<a href="javascript:alert(5)">[Oslo|${attack}]</a>`,
    }, { language: attack, meta: { url: "javascript:alert(6)", source: attack } });
    Object.assign(event.groups[1], {
      id: attack,
      name: attack,
      link: { name: attack, kind: attack, country: attack, lat: 1, lon: 1, confidence: 1 },
    });
    watch.add(event);
    page.requests.length = 0;
    await page.open(watch.url);
    await headlines(`<script>alert(2)</script> \\u202eevil ${"W".repeat(150)}`);
    await shows("article p, .source, #top-places .name", [attack, "Oslo", attack]);
    await page.click(".text mark");
    await shows("#heading", [attack]);
    const planted = "main :is(script, img, [onerror], a:not([href^='#']))";
    assert.equal(await page.evaluate(`document.querySelectorAll("${planted}").length`), 0);
    assert.deepEqual(page.requests.filter((url) => /pixel|\/x$/.test(url)), []);

    await page.setScreen({ width: 340, scheme: "dark" });
    await fitsItsWidth();
    await page.click("#trends-pane");
    await shows("#top-places .name, article", [attack]);
    await fitsItsWidth();
  });

  it("asks for the token, and reconnects to a server that comes back", async () => {
    const first = await startWatch({ token: "s3cret" });
    first.add(story("a", "Before"));
    await page.open(first.url);
    await shows("dialog p", ["It is kept for this tab."]);
    await page.press(..."wrong", "Enter");
    await shows("dialog p, article", ["That token is wrong."]);
    await page.press(..."s3cret", "Enter");
    await headlines("Before");

    await first[Symbol.asyncDispose]();
    await shows("#state", ["Reconnecting…"]);
    await using second = await startWatch({ token: "s3cret", listen: new URL(first.url).port });
    second.add(story("b", "After"));
    await shows("#state, article h3", ["Live", "After"]);
  });

  it("lets no other origin's page read it or make it work", async () => {
    await using watch = await startWatch();
    await using api = await startApi();
    const blank = () => new Response("<p>", { headers: { "content-type": "text/html" } });
    await using other = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, blank);
    await page.open(`http://127.0.0.1:${other.addr.port}/`);
    const attempt = (...args) =>
      page.evaluate(`fetch(...${JSON.stringify(args)}).then(() => "answered", () => "refused")`);
    assert.equal(await attempt(`${watch.url}/view`), "refused");
    await attempt(`${api.url}/v1/tag`, { method: "POST", mode: "no-cors", body: '{"text":"A"}' });
    const metrics = await (await fetch(`${api.url}/metrics`)).text();
    assert.match(metrics, /docl_events_total 0\n[^]*responses_total\{status="403"\} 1/);
    page.problems.length = 0;
    await page.open(`${watch.url}/healthz`);
  });

  it("shows the sample news with no broker", async () => {
    await using watch = await startDocl(["watch", "--sample"]);
    await page.open(watch.url);
    for (
      const selector of [
        "h3 mark",
        "#places circle",
        "#top-people a",
        "#rising-places a",
        ".has-watched",
      ]
    ) {
      await page.until(`document.querySelector("${selector}") !== null`);
    }
  });
});
