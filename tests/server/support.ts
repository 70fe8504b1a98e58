import { createLogger } from "../../src/log.ts";
import { eventually } from "../../tools/browser.ts";
import { doclArguments, start } from "../cli/run.ts";

/** A logger, with what it has written in `lines`. */
export function keptLog() {
  const lines = [];
  return { ...createLogger({ write: (line) => lines.push(line) }), lines };
}

/** Starts `docl serve` or `docl watch` on a free port. */
export async function startDocl(args, options = {}) {
  const child = start(
    Deno.execPath(),
    doclArguments([...args, "--listen", "127.0.0.1:0"]),
    options,
  );
  let log = "";
  let hasEnded = false;
  const logged = (async () => {
    for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) log += text;
    hasEnded = true;
  })();
  const url = await eventually("docl to listen", () => {
    if (hasEnded) throw new Error(`docl ended: ${log}`);
    return /url=(\S+)\s/.exec(log)?.[1];
  });
  const input = child.stdin.getWriter();
  async function stop() {
    if (!hasEnded) child.kill("SIGTERM");
    await logged;
    return (await child.status).code;
  }
  return {
    url,
    log: () => log,
    write: (text) => input.write(new TextEncoder().encode(text)),
    stop,
    async [Symbol.asyncDispose]() {
      await stop();
      await Promise.allSettled([input.close(), child.stdout.cancel()]);
    },
  };
}

/** A connection on which the test writes HTTP itself, as `fetch` will not. */
export async function rawConnection(url) {
  const socket = await Deno.connect({ hostname: "127.0.0.1", port: Number(new URL(url).port) });
  return {
    async send(text) {
      const bytes = new TextEncoder().encode(text);
      for (let at = 0; at < bytes.length;) at += await socket.write(bytes.subarray(at));
    },
    async status() {
      const buffer = new Uint8Array(4096);
      await socket.read(buffer);
      return Number(new TextDecoder().decode(buffer).split(" ")[1]);
    },
    [Symbol.dispose]: () => socket[Symbol.dispose](),
  };
}
