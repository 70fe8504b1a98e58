import assert from "node:assert/strict";
import { describe, it } from "../support/bdd.ts";
import { useBrowser } from "../support/browser.ts";
import { articleEvent, linked, minutesAgo, retraction, startWatch, story } from "./support.ts";

const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));

describe("finding one's way in the live page", () => {
  const browser = useBrowser();
  const { shows } = browser;
  const headlines = (...expected) => shows("article h3", expected);
  const count = (selector, expected) =>
    browser.page.until(`document.querySelectorAll("${selector}").length === ${expected}`);
  const pick = (name, value) =>
    browser.page.until(`(() => {
      const menu = document.querySelector("select[name=${name}]");
      menu.value = "${value}";
      return menu.checkVisibility() && menu.value === "${value}" &&
        menu.dispatchEvent(new Event("change", { bubbles: true }));
    })()`);
  const topOf = (docId) =>
    browser.page.evaluate(
      `Math.round(document.querySelector("[data-id='${docId}']").getBoundingClientRect().top)`,
    );

  it("undoes each step on Back, and takes no step for a choice that changes nothing", async () => {
    const { page } = browser;
    await using watch = await startWatch();
    watch.add(story("a", "[Oslo|LOC] votes", minutesAgo(30)), story("b", "[Oslo|LOC] sleeps"));
    watch.add(story("c", "Osprey seen"), story("d", "Rain"));
    await page.open(watch.url);
    await page.press("/", ..."os");
    await headlines("Osprey seen", "Oslo sleeps", "Oslo votes");
    await page.press(..."lo");
    await headlines("Oslo sleeps", "Oslo votes");
    await page.click("[name=span][value='15']");
    await headlines("Oslo sleeps");
    for (let clicks = 0; clicks < 3; clicks++) await page.click("#top-places a");
    await shows("#heading", ["Oslo"]);

    await page.evaluate("history.back()");
    await shows("#heading, #count", ["Latest", "1 story with “oslo” in the last 15 minutes"]);
    await page.evaluate("history.back()");
    await headlines("Oslo sleeps", "Oslo votes");
    await page.evaluate("history.back()");
    await count("article", 4);
    assert.equal(await page.evaluate("document.querySelector('#search').value"), "");
  });

  it("comes back to the reader's place in a long list", async () => {
    const { page } = browser;
    await using watch = await startWatch();
    const body = `${"Rain. ".repeat(200)}The end.`;
    watch.add(...many(70, (i) => articleEvent(`a${i}`, { title: `[Town${i}|LOC] floods`, body })));
    await page.open(watch.url);
    await page.click("#more");
    await page.click("[data-id=a20] button");
    await page.until("document.querySelector('[data-id=a20]').textContent.includes('The end.')");
    await page.evaluate(
      "document.querySelector('[data-id=a19]').scrollIntoView({block: 'center'})",
    );
    const top = await topOf("a19");
    await page.click("[data-id=a19] .chip");
    await headlines("Town19 floods");
    watch.add(story("new", "News"));
    await page.evaluate("history.back()");
    await shows("#newer, [aria-expanded=true]", ["1 new story ↑", "Less"]);
    await page.until("scrollY > 0");
    assert.equal(await topOf("a19"), top);
  });

  it("keeps the article being read in its place when it is corrected", async () => {
    const { page } = browser;
    await using watch = await startWatch();
    watch.add(...many(3, (i) => story(`a${i}`, `[Oslo|LOC] ${i}`, minutesAgo(9 - i))));
    await page.open(`${watch.url}#entity=name:oslo`);
    await headlines("Oslo 2", "Oslo 1", "Oslo 0");
    await page.press("j", "j");
    watch.add(story("a1", "[Oslo|LOC] one"));
    await headlines("Oslo 2", "Oslo one", "Oslo 0");
    watch.add(story("a1", "[Bergen|LOC] one"));
    await headlines("Oslo 2", "Bergen one", "Oslo 0");
    await shows("article:focus h3", ["Bergen one"]);
  });

  it("keeps the choices in a name's link, and the name once its articles are gone", async () => {
    const { page } = browser;
    await using watch = await startWatch();
    watch.add(story("a", "[Ann Holt|PER] held"));
    await page.open(watch.url);
    await headlines("Ann Holt held");
    await page.click("[name=span][value='60']");
    const link = await page.evaluate("document.querySelector('.chip').href");
    await page.open(link);
    await shows("#heading, #count", ["Ann Holt", "1 story in the last hour"]);
    watch.add(retraction("a"));
    await shows("#heading, #count", ["Ann Holt", "0 stories in the last hour"]);
    await page.open(link);
    await shows("#heading", ["Name not found"]);
  });

  it("takes what makes no sense in an address for no choice", async () => {
    const { page } = browser;
    await using watch = await startWatch();
    watch.add(story("a", "[Veltrix|ORG] grows"), story("b", "Rain"));
    await page.open(`${watch.url}#span=abc&watched=false&region=constructor&limit=0`);
    await shows("#state, #count, label:has(:checked)", ["Live", "All", "2 stories"]);
  });

  it("lets every list go on, and narrows the rankings by kind", async () => {
    const { page } = browser;
    await using watch = await startWatch();
    const watched = (i) => ({ [`Club${i}`]: { watched: `w${i}` } });
    watch.add(
      ...many(15, (i) => linked(story(`a${i}`, `[Club${i}|ORG] [Club${i}|ORG]`), watched(i))),
    );
    watch.add(linked(story("b", "[Acme|ORG]"), { Acme: { link: { kind: "company" } } }));
    await page.open(watch.url);
    await count("#top-organisations li", 7);
    await page.click("[data-more=top]");
    await count("#top-organisations li", 16);
    await page.click("[data-more=starred]");
    await count("#watched-names li", 15);
    await shows("[data-more]", []);
    await pick("organisations", "company");
    await shows("#top-organisations .name", ["Acme"]);
  });

  it("opens the place that is clicked on the map, and lists a region's", async () => {
    const { page } = browser;
    await using watch = await startWatch();
    const at = (country, lat, lon) => ({ link: { kind: "city", country, lat, lon } });
    const places = {
      Israel: at("IL", 31.5, 34.75),
      Herzliya: at("IL", 32.17, 34.83),
      London: at("GB", 51.51, -0.13),
      Westminster: at("GB", 51.5, -0.14),
    };
    watch.add(...many(3, (i) => linked(story(`a${i}`, "[Israel|LOC] [London|LOC]"), places)));
    watch.add(linked(story("b", "[Herzliya|LOC] [Westminster|LOC]"), places));
    await page.open(watch.url);
    await page.click("#places [data-entity='name:israel'] circle");
    await shows("#heading", ["Israel"]);
    await page.click("#places [data-entity='name:london'] text");
    await shows("#heading", ["London"]);
    await pick("region", "Europe");
    await shows("#regional bdi", ["London", "Westminster"]);

    await page.setScreen({ width: 360, height: 700 });
    await page.open(`${watch.url}#region=Middle+East&pane=trends`);
    await shows("#regional bdi", ["Israel", "Herzliya"]);
    const box = await page.until(
      "document.querySelector('#places circle')?.getBoundingClientRect().toJSON()",
    );
    assert.ok(box.width >= 12);
    await page.clickAt(box.left - 8, box.bottom);
    await shows("#heading, #regional bdi", ["Israel"]);
    await page.evaluate("history.back()");
    await shows("#heading, #regional bdi", ["Israel", "Herzliya"]);
  });

  it("names each article's language, says which no model reads, and narrows to one", async () => {
    await using watch = await startWatch();
    watch.add(
      story("a", "Выборы", { language: "ru", skipped: "language" }),
      story("b", "[Paris|LOC] vote", { language: "fr" }),
      story("c", "[Oslo|LOC] votes", { language: "en" }),
    );
    await browser.page.open(watch.url);
    await shows(".badge", ["English", "French", "Not tagged: no model reads Russian"]);
    await pick("language", "fr");
    await shows("#count, h3 mark, #top-places .name", ["1 story in French", "Paris", "Paris"]);
  });
});
