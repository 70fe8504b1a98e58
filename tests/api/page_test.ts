import assert from "node:assert/strict";
import { serveApi } from "../../src/api/api.ts";
import { silentLogger } from "../../src/log.ts";
import { eventSettingsSchema } from "../../src/stream/settings.ts";
import { eventually } from "../../tools/browser.ts";
import { succeed } from "../cli/run.ts";
import { startDocl } from "../server/support.ts";
import { beforeEach, describe, it } from "../support/bdd.ts";
import { useBrowser } from "../support/browser.ts";
import { fakeTagger } from "../support/fake_tagger.ts";

/** Its tagger never finishes a text that starts with "frozen". */
function startApi(settings = {}, options = {}) {
  const before = ({ passages }) => passages[0].text.startsWith("frozen") && new Promise(() => {});
  return serveApi({
    tagger: fakeTagger({ before }),
    settings: eventSettingsSchema.parse(settings),
    listen: 0,
    logger: silentLogger,
    graceMs: 100,
    ...options,
  });
}

describe("the API's page, in a browser", () => {
  const browser = useBrowser(), { shows, fitsItsWidth } = browser;
  let page;
  beforeEach(() => page = browser.page);

  const sampleTagged = () => page.until("document.querySelector('#tagged mark') !== null");
  /** Replaces the text, as a paste does. */
  const paste = (text) =>
    page.evaluate(`document.querySelector("#text").focus(); document.execCommand("selectAll");
      document.execCommand("insertText", false, ${JSON.stringify(text)})`);
  async function tag(text) {
    await paste(text);
    await page.press("Tab", "Enter");
  }

  it("tags what is pasted, without the sample's headline, and follows the form after Back", async () => {
    await using api = await startApi();
    await page.open(api.url);
    await sampleTagged();
    await tag("<b>Oslo</b>");
    await shows("#tagged p, #tagged mark", ["<b>Oslo</b>", "Oslo"]);
    await page.click("#metrics-link");
    await eventually(
      "metrics",
      () => page.evaluate("location.pathname === '/metrics'").catch(() => {}),
    );
    await page.evaluate("history.back()");
    await eventually("the page", () => page.evaluate("location.pathname === '/'").catch(() => {}));
    await sampleTagged();
    // Chromium fills the form in again, and Firefox starts afresh.
    const form = await page.evaluate(
      `[...document.querySelectorAll("#title, #text")].map(({ value }) => value)`,
    );
    await shows("#tagged p", form.filter(Boolean));
  });

  it("shows that it waits, with no earlier result, and gives up", async () => {
    await using api = await startApi();
    await page.open(api.url);
    await sampleTagged();
    await page.evaluate(
      `AbortSignal.timeout = () => (globalThis.timer = new AbortController()).signal; 0`,
    );
    await paste("frozen");
    await shows("#outcome, #result", [""]);
    await page.press("Tab", "Enter");
    await shows("#outcome, #result", ["Tagging…"]);
    await page.evaluate(`timer.abort(new DOMException("", "TimeoutError"))`);
    await shows("#outcome, #result", ["The server did not answer in 30 s. Try again."]);
  });

  it("works with a token, other offsets and other fields, and so does its curl line", async () => {
    for (
      const [offsets, fields] of [["utf8", { text: "story.words" }], ["codepoint", {
        texts: ["head", "lead"],
      }]]
    ) {
      await using api = await startApi({ offsets, fields }, {
        token: "s3cret",
      });
      await page.open(api.url);
      await shows("dialog p", ["It is kept for this tab."]);
      await page.press(..."s3cret", "Enter");
      await sampleTagged();
      await tag("it's 😀 in Oslo now");
      await shows("#tagged p, #tagged mark", ["it's 😀 in Oslo now", "Oslo"]);

      const [command, shown] = await page.evaluate(
        `["curl", "event"].map((id) => document.getElementById(id).textContent)`,
      );
      const env = { DOCL_TOKEN: "s3cret", no_proxy: "*" };
      const { entities, messages } = JSON.parse(await succeed("sh", ["-c", command], { env }));
      assert.deepEqual([entities, messages], [
        JSON.parse(shown).entities,
        JSON.parse(shown).messages,
      ]);
      await page.click("#metrics-link");
      await eventually(
        "metrics",
        async () => /docl_events_total 3/.test(await page.texts("#metrics")),
      );
    }
  });

  it("names a language that no model reads, and keeps ids whole on a phone", async () => {
    await using server = await startDocl([
      "serve",
      "--workers",
      "1",
      "--model",
      "open",
    ]);
    await page.setScreen({ width: 340 });
    await page.open(server.url);
    await sampleTagged();
    const lines = await page.evaluate(
      `[...document.querySelectorAll("td:last-child")].map((cell) => {
      const range = new Range();
      range.selectNodeContents(cell);
      return range.getClientRects().length;
    })`,
    );
    assert.deepEqual([...new Set(lines)], [1]);
    await fitsItsWidth();
    await tag(
      "Правительство во вторник объявило о новых мерах поддержки для жителей северных районов.",
    );
    await shows("#outcome", ["Not tagged: no model reads Russian"]);
  });
});
