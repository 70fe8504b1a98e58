import assert from "node:assert/strict";
import { after, before } from "node:test";
import { Browser, eventually } from "../../tools/browser.ts";
import { afterEach } from "./bdd.ts";

/** One browser for a suite, as `page`. A test fails on an uncaught error in it. */
export function useBrowser() {
  const browser = {
    page: undefined,
    /** Waits until the visible elements that match have these texts. */
    async shows(selector, expected) {
      const texts = () => browser.page.texts(selector);
      await eventually(selector, async () => (await texts()).join("\n") === expected.join("\n"))
        .catch(() => {});
      assert.deepEqual(await texts(), expected);
    },
    async fitsItsWidth() {
      assert.ok(await browser.page.evaluate("document.documentElement.scrollWidth <= innerWidth"));
    },
  };
  before(async () => browser.page = await Browser.start());
  after(() => browser.page?.[Symbol.asyncDispose]());
  afterEach(async () => {
    await browser.page.setScreen({});
    assert.deepEqual(browser.page.problems.splice(0), []);
  });
  return browser;
}
