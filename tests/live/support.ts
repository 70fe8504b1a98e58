import { startServer } from "../../src/server/server.ts";
import { articleView } from "../../src/live/article_view.ts";
import { Intake } from "../../src/live/intake.ts";
import { querySchema } from "../../src/live/query.ts";
import { watchRoutes } from "../../src/live/routes.ts";
import { ArticleStore } from "../../src/live/store.ts";
import { Views } from "../../src/live/views.ts";
import { eventually } from "../../tools/browser.ts";
import { keptLog } from "../server/support.ts";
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

/** The live page's server, on a store that the test fills. */
export async function startWatch(options = {}) {
  const logger = keptLog();
  const store = new ArticleStore();
  const intake = new Intake(store, "wire", logger);
  const routes = watchRoutes(store, intake.status);
  const server = await startServer(routes, { listen: 0, logger, graceMs: 100, ...options });
  return { ...server, add: (...events) => events.forEach((event) => intake.take(event, "test")) };
}

/** Waits until the live page's view passes `check`, and gives it. */
export function viewWhen(url, check) {
  return eventually(`a view where ${check}`, async () => {
    const view = await (await fetch(`${url}/view`)).json();
    return check(view) && view;
  });
}

export const story = (docId, title, fields) =>
  articleEvent(docId, { title, body: "More." }, fields);

/** Adds fields to an event's groups, by their names. */
export function linked(event, byName) {
  for (const group of event.groups) {
    const { link, ...fields } = byName[group.name] ?? {};
    Object.assign(group, fields, link && { link: { name: group.name, confidence: 1, ...link } });
  }
  return event;
}

/** A store of these events, and its views with no cache. */
export function holding(events, { state = "live", endless, ...limits } = {}) {
  const store = new ArticleStore({ maxArticles: 1000, maxBytes: 1e9, ...limits });
  for (const event of events) store.add(event);
  const views = new Views(store, { name: "test", state, endless, skipped: 0 }, () => 0);
  const view = (query = {}) => views.view(querySchema.parse(query));
  const listed = (query) => view(query).articles.map(({ docId }) => docId);
  return { store, view, listed, whole: (docId) => articleView(store.get(docId), store) };
}

export const written = (runs) =>
  runs.map(({ text, type }) => type ? `[${text}]` : text).join("").trim();
export const counts = (trends) => trends.map(({ name, stories }) => `${name} ${stories}`);
