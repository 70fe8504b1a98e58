// Drives a headless Chromium through its DevTools protocol, for the tests and the screenshots.
// The usual drivers would enter the lock file, and so every user's first download.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const PROGRAMS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const FLAGS = [
  ..."--headless --disable-gpu --disable-quic --no-first-run --hide-scrollbars".split(" "),
  ..."--disable-background-networking --disable-component-update --disable-sync".split(" "),
  "--disable-dev-shm-usage",
  "--disable-lcd-text",
  "--no-proxy-server",
  // No name resolves, so neither a page nor the browser itself can reach another machine.
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--remote-debugging-port=0",
];
const PATIENCE_MS = 60_000;
const KEY_CODES: Record<string, number> = { Tab: 9, Enter: 13, Escape: 27, ArrowRight: 39 };

// deno-lint-ignore no-explicit-any -- The protocol has hundreds of shapes.
type Json = any;

export interface Screen {
  width?: number;
  height?: number;
  scale?: number;
  scheme?: "light" | "dark";
}

function findProgram(): string {
  const folders = Deno.env.get("PATH")?.split(delimiter) ?? [];
  const program = Deno.env.get("CHROMIUM") ??
    PROGRAMS.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!program) throw new Error("Chromium is needed: put it on the PATH, or name it in CHROMIUM");
  return program;
}

/** A browser with one tab. */
export class Chromium implements AsyncDisposable {
  /** Every address that the tab has asked for. */
  readonly requests: string[] = [];
  /** Uncaught errors, dialogs, and breaches of the content security policy. */
  readonly problems: string[] = [];
  readonly #calls = new Map<number, PromiseWithResolvers<Json>>();
  #lastId = 0;

  private constructor(private socket: WebSocket, private cleanup: AsyncDisposableStack) {
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#calls.forEach(({ reject }) => reject(new Error("Chromium quit")));
  }

  static async start(): Promise<Chromium> {
    await using cleanup = new AsyncDisposableStack();
    const profile = await Deno.makeTempDir({ prefix: "docl-chromium-" });
    // Its helper processes may still be writing there.
    cleanup.defer(() => Deno.remove(profile, { recursive: true }).catch(() => {}));
    const sandbox = Deno.build.os === "linux" ? ["--no-sandbox"] : [];
    const child = new Deno.Command(findProgram(), {
      args: [...FLAGS, ...sandbox, `--user-data-dir=${profile}`, "about:blank"],
      stdout: "null",
      stderr: "null",
    }).spawn();
    cleanup.use(child);

    const address = await eventually("Chromium to start", async () => {
      const file = await Deno.readTextFile(join(profile, "DevToolsActivePort")).catch(() => "");
      if (!file.includes("\n")) return undefined;
      const targets = await (await fetch(`http://127.0.0.1:${parseInt(file)}/json`)).json();
      return targets.find(({ type }: Json) => type === "page")?.webSocketDebuggerUrl;
    });
    const socket = new WebSocket(address);
    await new Promise((onopen, onerror) => Object.assign(socket, { onopen, onerror }));
    const browser = new Chromium(socket, cleanup.move());
    for (const domain of ["Page", "Runtime", "Network", "Log"]) {
      await browser.send(`${domain}.enable`);
    }
    await browser.send("Emulation.setFocusEmulationEnabled", { enabled: true });
    await browser.setScreen({});
    return browser;
  }

  send(method: string, params: object = {}): Promise<Json> {
    const call = Promise.withResolvers<Json>();
    this.#calls.set(++this.#lastId, call);
    this.socket.send(JSON.stringify({ id: this.#lastId, method, params }));
    return call.promise;
  }

  #receive({ id, result, error, method, params }: Json): void {
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    if (error) call?.reject(new Error(error.message));
    else call?.resolve(result);
    if (method === "Network.requestWillBeSent") this.requests.push(params.request.url);
    if (method === "Runtime.exceptionThrown") this.problems.push(describe(params.exceptionDetails));
    if (method === "Log.entryAdded" && params.entry.source === "security") {
      this.problems.push(params.entry.text);
    }
    if (method === "Page.javascriptDialogOpening") {
      this.problems.push(`a dialog said ${params.message}`);
      this.send("Page.handleJavaScriptDialog", { accept: false });
    }
  }

  async open(url: string): Promise<void> {
    await this.send("Page.navigate", { url: "about:blank" });
    await this.send("Page.navigate", { url });
    await this.until(`location.href !== "about:blank" && document.readyState === "complete"`);
  }

  async setScreen(
    { width = 1440, height = 900, scale = 1, scheme = "light" }: Screen,
  ): Promise<void> {
    const metrics = { width, height, deviceScaleFactor: scale, mobile: false };
    await this.send("Emulation.setDeviceMetricsOverride", metrics);
    const features = [{ name: "prefers-color-scheme", value: scheme }];
    await this.send("Emulation.setEmulatedMedia", { features });
  }

  /** The value of a JavaScript expression in the page. */
  async evaluate(expression: string): Promise<Json> {
    const options = { expression, returnByValue: true, awaitPromise: true };
    const { result, exceptionDetails } = await this.send("Runtime.evaluate", options);
    if (exceptionDetails) throw new Error(`${expression}: ${describe(exceptionDetails)}`);
    return result.value;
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
    for (const type of ["mousePressed", "mouseReleased"]) {
      await this.send("Input.dispatchMouseEvent", { type, ...at, button: "left", clickCount: 1 });
    }
  }

  /** Each key is a character, or a name such as `Enter`. */
  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      const text = key === "Enter" ? "\r" : key in KEY_CODES ? undefined : key;
      const event = { key, windowsVirtualKeyCode: KEY_CODES[key] };
      await this.send("Input.dispatchKeyEvent", { type: "keyDown", ...event, text });
      await this.send("Input.dispatchKeyEvent", { type: "keyUp", ...event });
    }
  }

  async screenshot(): Promise<Uint8Array> {
    return Uint8Array.fromBase64((await this.send("Page.captureScreenshot")).data);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.socket.close();
    await this.cleanup.disposeAsync();
  }
}

function describe({ exception, text }: Json): string {
  return exception?.description ?? text;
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
