// A headless Chromium or Firefox, for the tests and the screenshots.
// deno-lint-ignore-file no-import-prefix
import { existsSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import type { KeyInput, LaunchOptions, Page } from "npm:puppeteer-core@26.3.0";

const PROGRAMS = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "firefox",
];

// In both, no name resolves, so neither a page nor the browser itself can reach another machine.
const CHROMIUM: LaunchOptions = {
  args: [
    ..."--disable-gpu --disable-quic --disable-lcd-text --no-proxy-server".split(" "),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ...Deno.build.os === "linux" ? ["--no-sandbox"] : [],
  ],
};
const FIREFOX: LaunchOptions = {
  browser: "firefox",
  extraPrefsFirefox: {
    "network.dns.disabled": true,
    "network.proxy.type": 0,
    "widget.gtk.overlay-scrollbars.enabled": true,
  },
};
const PATIENCE_MS = 60_000;
const BREACH = "content security policy:";

// deno-lint-ignore no-explicit-any -- Whatever a page's expression gives.
type Json = any;

export interface Screen {
  width?: number;
  height?: number;
  scale?: number;
  /** Firefox cannot be told, and stays light. */
  scheme?: "light" | "dark";
}

/** The program that `DOCL_TEST_BROWSER` names, or the first browser on the PATH. */
export function findBrowser(): string | undefined {
  const folders = Deno.env.get("PATH")?.split(delimiter) ?? [];
  return Deno.env.get("DOCL_TEST_BROWSER") ||
    PROGRAMS.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** A browser with one tab. */
export class Browser implements AsyncDisposable {
  /** Every address that the tab has asked for. */
  readonly requests: string[] = [];
  /** Uncaught errors, dialogs, and breaches of the content security policy. */
  readonly problems: string[] = [];

  private constructor(private readonly page: Page, private readonly isFirefox: boolean) {
    page.on("request", (request) => this.requests.push(request.url()));
    page.on("pageerror", (error) => this.problems.push(String(error)));
    page.on("console", (line) => line.text().startsWith(BREACH) && this.problems.push(line.text()));
    page.on("dialog", (dialog) => {
      this.problems.push(`a dialog said ${dialog.message()}`);
      dialog.dismiss();
    });
  }

  static async start(): Promise<Browser> {
    const executablePath = findBrowser();
    if (!executablePath) {
      throw new Error("Put Chromium or Firefox on the PATH, or in DOCL_TEST_BROWSER");
    }
    const { launch } = await import("npm:puppeteer-core@26.3.0");
    const options = /firefox/i.test(basename(executablePath)) ? FIREFOX : CHROMIUM;
    const page = await (await launch({ ...options, executablePath, timeout: PATIENCE_MS }))
      .newPage();
    await page.evaluateOnNewDocument(`addEventListener("securitypolicyviolation", (event) =>
      console.error("${BREACH} " + event.violatedDirective + " " + event.blockedURI))`);
    const browser = new Browser(page, options === FIREFOX);
    await browser.setScreen({});
    return browser;
  }

  async open(url: string): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(url, { timeout: PATIENCE_MS });
  }

  async setScreen(
    { width = 1440, height = 900, scale = 1, scheme = "light" }: Screen,
  ): Promise<void> {
    await this.page.setViewport({ width, height, deviceScaleFactor: scale });
    if (this.isFirefox) return;
    await this.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
  }

  /** Such as `America/New_York`. Without one, the machine's. */
  setTimezone(timezone?: string): Promise<void> {
    return this.page.emulateTimezone(timezone);
  }

  /** The value of a JavaScript expression in the page. */
  evaluate(expression: string): Promise<Json> {
    return this.page.evaluate(expression);
  }

  until(expression: string): Promise<Json> {
    return eventually(expression, () => this.evaluate(expression));
  }

  /** The text of each visible element that matches. */
  texts(selector: string): Promise<string[]> {
    return this.evaluate(`[...document.querySelectorAll(${JSON.stringify(selector)})]
      .filter((element) => element.checkVisibility()).map((element) => element.textContent)`);
  }

  /** With the mouse, so that whatever covers the element gets the click instead. */
  async click(selector: string): Promise<void> {
    const at = await this.until(`(() => {
      const element = document.querySelector(${JSON.stringify(selector)});
      if (!element?.checkVisibility()) return;
      element.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = element.getClientRects()[0];
      return { x: x + width / 2, y: y + height / 2 };
    })()`);
    await this.clickAt(at.x, at.y);
  }

  clickAt(x: number, y: number): Promise<void> {
    return this.page.mouse.click(x, y);
  }

  /** Each key is a character, or a name such as `Enter`. */
  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      if ([...key].length === 1) await this.page.keyboard.type(key);
      else await this.page.keyboard.press(key as KeyInput);
    }
  }

  screenshot(): Promise<Uint8Array> {
    return this.page.screenshot();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.page.browser().close();
  }
}

/** Tries until the result is truthy. */
export async function eventually<T>(
  what: string,
  attempt: () => T | Promise<T>,
): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline;) {
    const result = await attempt();
    if (result) return result;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  throw new Error(`gave up waiting for ${what}`);
}
