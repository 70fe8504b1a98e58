import { createLogger } from "../../src/log.ts";
import { startServer } from "../../src/server/server.ts";
import { Intake } from "../../src/server/watch/intake.ts";
import { watchRoutes } from "../../src/server/watch/routes.ts";
import { ArticleStore } from "../../src/server/watch/store.ts";
import { eventually } from "../../tools/chromium.ts";
import { doclArguments, start } from "../cli/run.ts";
import { marked } from "../support/entities.ts";

const KENYA = {
  id: "wikidata:Q114",
  link: { name: "Kenya", kind: "country", country: "KE", lat: 1, lon: 38, confidence: 1 },
};
const USA = {
  id: "wikidata:Q30",
  link: { name: "United States", kind: "country", lat: 40, lon: -98, confidence: 1 },
};
const KNOWN = {
  "Kenya": KENYA,
  "Kenyan": { ...KENYA, via: "nationality" },
  "U.S.": USA,
  "America": USA,
  "Veltrix": { watched: "c1" },
};

let serial = 0;

/** An article's event, from texts with `[Oslo|LOC]` marks. Earlier names are the more salient. */
export function articleEvent(docId, texts, fields = {}) {
  const passages = Object.entries(typeof texts === "string" ? { text: texts } : texts)
    .map(([field, source], seq) => ({ field, ...marked(source, { seq }) }));
  const entities = passages.flatMap(({ entities }) => entities);
  const groups = [...Map.groupBy(entities.keys(), (i) => entities[i].text)].map((
    [name, mentions],
  ) => ({
    name,
    type: entities[mentions[0]].type,
    count: mentions.length,
    first: mentions[0],
    mentions,
    id: `name:${name.toLowerCase()}`,
    salience: 1 / (1 + mentions[0]),
    ...KNOWN[name],
  }));
  return {
    schema: 1,
    kind: "document",
    id: `e${++serial}`,
    docId,
    part: 0,
    closedBy: "last",
    missing: [],
    model: "test@1",
    offsets: "utf16",
    messages: passages.map(({ field, passage }) => ({ ...passage, field })),
    entities,
    groups,
    ...fields,
  };
}

export const retraction = (docId) => ({ ...articleEvent(docId, {}), kind: "retraction" });

export const minutesAgo = (minutes) => ({
  time: new Date(Date.now() - minutes * 60_000).toISOString(),
});

/** A logger, with what it has written in `lines`. */
export function keptLog() {
  const lines = [];
  return { ...createLogger({ write: (line) => lines.push(line) }), lines };
}

/** The live page's server, on a store that the test fills. */
export function startWatch(options = {}) {
  const logger = keptLog();
  const store = new ArticleStore();
  const intake = new Intake(store, "wire", logger);
  const routes = watchRoutes(store, intake.status);
  const server = startServer(routes, { listen: 0, logger, graceMs: 100, ...options });
  return { ...server, add: (...events) => events.forEach((event) => intake.take(event, "test")) };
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
    send: (text) => socket.write(new TextEncoder().encode(text)),
    async status() {
      const buffer = new Uint8Array(4096);
      await socket.read(buffer);
      return Number(new TextDecoder().decode(buffer).split(" ")[1]);
    },
    [Symbol.dispose]: () => socket[Symbol.dispose](),
  };
}

/** Waits until the live page's view passes `check`, and gives it. */
export function viewWhen(url, check) {
  return eventually(`a view where ${check}`, async () => {
    const view = await (await fetch(`${url}/view`)).json();
    return check(view) && view;
  });
}
