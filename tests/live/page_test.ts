import assert from "node:assert/strict";
import { silentLogger } from "../../src/log.ts";
import { serveApi } from "../../src/api/api.ts";
import { eventSettingsSchema } from "../../src/stream/settings.ts";
import { fingerprintsOf } from "../render/support.ts";
import { describe, it } from "../support/bdd.ts";
import { useBrowser } from "../support/browser.ts";
import { fakeTagger } from "../support/fake_tagger.ts";
import { startDocl } from "../server/support.ts";
import { articleEvent, linked, minutesAgo, retraction, startWatch, story } from "./support.ts";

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

describe("the live page, in a browser", () => {
  const browser = useBrowser();
  const { shows, fitsItsWidth } = browser;
  const headlines = (...expected) => shows("article h3", expected);

  it("shows articles as they come, are corrected and are retracted", async () => {
    const { page } = browser;
    await using watch = await startWatch();
    page.requests.length = 0;
    await page.open(watch.url);
    await shows("#empty h3", ["No articles yet"]);
    watch.add(story("a", "[Ann Holt|PER] held in [Kenya|LOC]"), story("b", "[Veltrix|ORG] grows"));
    await headlines("Veltrix grows", "Ann Holt held in Kenya");
    await shows("h3 mark", ["Veltrix", "Ann Holt", "Kenya"]);
    await shows(".has-watched mark.watched, #watched-names bdi", ["Veltrix", "Veltrix"]);
    await shows("#places text", ["Kenya"]);
    await page.until("document.querySelector('#map .land').getBBox().width > 3000");

    watch.add(story("a", "[Ben Roy|PER] held"), retraction("b"));
    await headlines("Ben Roy held");
    await shows("#top-people .name, .badge, #places text", ["Corrected", "Ben Roy"]);
    assert.deepEqual(page.requests.filter((url) => !url.startsWith(watch.url)), []);
  });

  it("lists a name's articles by salience, from the text or the map, over the chosen span", async () => {
    const { page } = browser;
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
    await shows("#about, #id", ["country", "wikidata:Q114"]);
    await page.click("[name=span][value='15']");
    await headlines("Oslo greets Kenya");
    await page.evaluate("history.back()");
    await headlines("Kenya votes", "Oslo greets Kenya");
  });

  it("can be used by keyboard, and keeps the reader's place", async () => {
    const { page } = browser;
    await using watch = await startWatch();
    const long = { title: "[Lima|LOC] floods", body: `${"Rain. ".repeat(200)}The end.` };
    watch.add(articleEvent("a", long), story("b", "[Oslo|LOC] sleeps"));
    await page.open(watch.url);
    await headlines("Oslo sleeps", "Lima floods");
    await page.press("j", "j", "o");
    await page.until("document.activeElement.textContent.includes('The end.')");

    watch.add(story("c", "[Rome|LOC] wakes"));
    await shows("#newer", ["1 new story ↑"]);
    await shows("article:focus h3", ["Lima floods"]);
    await page.press("Tab", "Enter");
    await shows("#heading, article h3", ["Lima", "Lima floods"]);
    await page.press("Escape");
    await headlines("Rome wakes", "Oslo sleeps", "Lima floods");
    await page.press("/", ..."oslo");
    await headlines("Oslo sleeps");
    await page.press("Tab", "ArrowRight");
    await shows("#count", ["1 story with “oslo” in the last 15 minutes"]);
  });

  it("highlights what a search found, across marks and past the opening", async () => {
    const { page } = browser;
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
    const { page } = browser;
    await using watch = await startWatch();
    watch.add(story("a", "[Ann Holt|PERSON] left [Acme|ORG] for [Kenya|GPE] on [Monday|DATE]"));
    await page.open(watch.url);
    await shows("h3 mark", ["Ann Holt", "Acme", "Kenya", "Monday"]);
    await shows(".rankings .name", ["Ann Holt", "Acme", "Kenya"]);
    await page.click("#top-people a");
    await shows("#about", ["person"]);
  });

  it("says who a name is, with links", async () => {
    const { page } = browser;
    await using watch = await startWatch();
    const link = { kind: "person", description: "judge", wikipedia: "Ann Holt?", wikidata: "Q7" };
    watch.add(linked(story("a", "[Ann Holt|PER] rules"), { "Ann Holt": { link } }));
    await page.open(watch.url);
    await page.click("#top-people a");
    await shows("#about, #references a", ["judge", "Wikipedia", "Wikidata"]);
    assert.equal(
      await page.evaluate("document.querySelector('#references a').href"),
      "https://en.wikipedia.org/wiki/Ann_Holt%3F",
    );
  });

  it("folds a story's copies into one row, and lists them on request", async () => {
    const { page } = browser;
    await using watch = await startWatch();
    const copy = (source, title) =>
      story(source, title, { meta: { source }, ...fingerprintsOf("flood", 9) });
    watch.add(copy("Wire", "[Lima|LOC] floods"), copy("Post", "[Lima|LOC] under water"));
    await page.open(watch.url);
    await shows("#count, article h3, .copies, #top-places b", [
      "1 story from 2 articles",
      "Lima floods",
      "2 copies: Wire, Post",
      "1",
    ]);
    await page.press("j", "o");
    await shows(".copies bdi", ["Lima under water"]);
    watch.add(copy("Star", "Rain in [Lima|LOC]"));
    await shows(".copies bdi, #newer", ["Lima under water", "Rain in Lima"]);
  });

  it("shows a date alone as that date in any zone, and makes none up", async () => {
    const { page } = browser;
    await using watch = await startWatch();
    await page.setTimezone("America/New_York");
    watch.add(story("a", "Undated"));
    await page.open(watch.url);
    await shows(".undated, #no-rise", [
      "No date",
      "These articles have no dates, so nothing can be said to rise.",
    ]);
    watch.add(story("b", "Dated", { published: "2005-03-02" }));
    const expected = "new Date(2005, 2, 2).toLocaleDateString(undefined, { dateStyle: 'medium' })";
    await shows("time", [await page.evaluate(expected)]);
  });

  it("keeps hostile text as text, also on a narrow screen", async () => {
    const { page } = browser;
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
    const { page } = browser;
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
    const { page } = browser;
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
    const { page } = browser;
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
