// Retakes the pictures in docs/images, with the bundled model and model-written news.
// Needs Chromium: `chromium` on the PATH, or the program that DOCL_TEST_BROWSER names.
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Entity } from "../src/document/document.ts";
import { silentLogger } from "../src/log.ts";
import { HtmlPage } from "../src/render/html.ts";
import { startServer } from "../src/server/server.ts";
import { Intake } from "../src/live/intake.ts";
import { watchRoutes } from "../src/live/routes.ts";
import { playSample } from "../src/live/sample_source.ts";
import { ArticleStore } from "../src/live/store.ts";
import { loadTagger } from "../src/tagger/tagger.ts";
import { Browser, type Screen } from "./browser.ts";

const STORY = `LISBON — The European Investment Bank will lend €240 million to widen the port of \
Sines, its economist Helena Florence said on Monday.

Portugal had sought the loan since Maersk moved two routes to Tangier. The EIB may lend more, and \
Spanish ports hope to follow. Much now depends on Florence.`;

await using browser = await Browser.start();

async function photograph(
  name: string,
  url: string,
  clicked: string,
  screen: Screen,
): Promise<void> {
  for (const scheme of ["light", "dark"] as const) {
    await browser.setScreen({ ...screen, scheme });
    await browser.open(url);
    await browser.click(clicked);
    const picture = fileURLToPath(new URL(`../docs/images/${name}-${scheme}.png`, import.meta.url));
    await Deno.writeFile(picture, await browser.screenshot());
    console.log(picture);
  }
}

async function photographLivePage(): Promise<void> {
  const store = new ArticleStore();
  const intake = new Intake(store, "the sample news", silentLogger);
  await playSample(intake, new AbortController().signal, 0);
  const routes = watchRoutes(store, intake.status);
  await using server = await startServer(routes, { listen: 0, logger: silentLogger });
  await photograph("page-live", server.url, "article header", { width: 1360, height: 1040 });
}

/** How well an entity shows what refinement does. */
function interest({ evidence = [], draftType }: Entity): number {
  return evidence.length === 0 ? 0 : draftType ? 2 : 1;
}

async function photographFilePage(): Promise<void> {
  await using tagger = await loadTagger({ explain: true, workers: 1 });
  const messages = [{ seq: 0, text: STORY }];
  const { entities, groups } = await tagger.analyse({ passages: messages });
  const shown = entities.toSorted((a, b) => interest(b) - interest(a))[0];
  const page = new HtmlPage({ model: tagger.model });
  const article = { docId: "port-loan.txt", messages, entities, groups };
  const path = await Deno.makeTempFile({ suffix: ".html" });
  try {
    await Deno.writeTextFile(path, [page.head(), page.document(article), ...page.foot()].join(""));
    const mark = `#d1-${entities.indexOf(shown)} label`;
    await photograph("page", pathToFileURL(path).href, mark, {
      width: 1000,
      height: 640,
      scale: 1.25,
    });
  } finally {
    await Deno.remove(path);
  }
}

await photographLivePage();
await photographFilePage();
