// Retakes the pictures of the HTML page in docs/images, with the bundled model.
// Needs Chromium: `chromium` on the PATH, or the program that CHROMIUM names.
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Entity } from "../src/document/document.ts";
import { HtmlPage } from "../src/render/html.ts";
import { loadTagger } from "../src/tagger/tagger.ts";

const STORY = `LISBON — The European Investment Bank will lend €240 million to widen the port of \
Sines, its economist Helena Florence said on Monday.

Portugal had sought the loan since Maersk moved two routes to Tangier. The EIB may lend more, and \
Spanish ports hope to follow. Much now depends on Florence.`;

const WINDOW = "1000,600";
const SCHEMES = { light: 1, dark: 0 };

/** How well an entity shows what refinement does. */
function interest({ evidence = [], draftType }: Entity): number {
  return evidence.length === 0 ? 0 : draftType ? 2 : 1;
}

async function photograph(url: string, scheme: keyof typeof SCHEMES, profile: string) {
  const picture = fileURLToPath(new URL(`../docs/images/page-${scheme}.png`, import.meta.url));
  const { success, stderr } = await new Deno.Command(Deno.env.get("CHROMIUM") ?? "chromium", {
    args: [
      ..."--headless --disable-gpu --disable-quic --no-first-run --hide-scrollbars".split(" "),
      ..."--disable-background-networking --disable-component-update --disable-sync".split(" "),
      ...(Deno.uid() === 0 ? ["--no-sandbox"] : []),
      `--user-data-dir=${profile}`,
      `--blink-settings=preferredColorScheme=${SCHEMES[scheme]}`,
      `--window-size=${WINDOW}`,
      "--force-device-scale-factor=1.25",
      `--screenshot=${picture}`,
      url,
    ],
  }).output();
  if (!success) throw new Error(`Chromium failed: ${new TextDecoder().decode(stderr)}`);
  console.log(picture);
}

await using tagger = await loadTagger({ explain: true, workers: 1 });
const messages = [{ seq: 0, text: STORY }];
const entities = await tagger.tagDocument({ passages: messages });
const shown = entities.toSorted((a, b) => interest(b) - interest(a))[0];

const page = new HtmlPage({ model: tagger.model });
// Chromium lays the page out in a smaller window first, where the card would flip over the text.
const html = page.head() + "<style>.card { position-try-fallbacks: none }</style>" +
  page.document({ docId: "port-loan.txt", messages, entities }) + page.foot();
const folder = await Deno.makeTempDir();
try {
  // A link to an entity opens its card.
  await Deno.writeTextFile(`${folder}/page.html`, html);
  const url = `${pathToFileURL(`${folder}/page.html`)}#d1-${entities.indexOf(shown)}`;
  await photograph(url, "light", `${folder}/profile`);
  await photograph(url, "dark", `${folder}/profile`);
} finally {
  await Deno.remove(folder, { recursive: true });
}
