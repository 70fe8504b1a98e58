import assert from "node:assert/strict";
import { TooLargeError } from "../../src/document/document.ts";
import { loadTagger } from "../../src/tagger/tagger.ts";
import { analyseArticles } from "../../src/tagger/web_pages.ts";
import { tokenise } from "../../src/text/tokenisers.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";

/** Finds every word that starts with a capital. */
const capitals = (documents) =>
  Promise.resolve(documents.map(({ passages }) => ({
    found: {
      entities: passages.flatMap(({ seq, text }) =>
        tokenise(text, "feed").flat().filter(({ form }) => /^\p{Lu}/u.test(form))
          .map(({ start, end }) => ({ seq, start, end, text: text.slice(start, end) }))
      ),
    },
  })));

async function namesOf(text) {
  const [{ found: { entities } }] = await analyseArticles(
    [{ passages: [{ seq: 0, text }] }],
    capitals,
  );
  for (const entity of entities) assert.equal(text.slice(entity.start, entity.end), entity.text);
  return entities.map((entity) => entity.text);
}

const MORE = "the port, which opened last year, has twice as many ships as the old one had. ";
const STORY = `<p>cranes for <a href="/k">K&ouml;ln</a> arrive. ${MORE.repeat(2)}</p>
  <p>${MORE} 👍 so said <b>Okafor</b>.</p>`;
const NAMES = ["K&ouml;ln", "Okafor"];
const page = (body) =>
  `<!DOCTYPE html>\n<html><head><title>news | Wire</title></head>${body}</html>`;

describe("a whole web page", () => {
  it("gives the names of its article alone, at their places in the page", async () => {
    const around = fc.array(fc.constantFrom(
      '<nav><a href="/">Menu</a> Sport</nav>',
      `<aside><p>Advert ${MORE.repeat(9)}</p></aside>`,
      `<div class="sidebar"><p>Popular ${MORE}</p></div>`,
      '<ul><li><a href="/1">Other story</a><li><a href="/2">Another story</a></ul>',
      '<script>document.write("<p>Script</p>")</script>',
      "<!-- Comment -->",
      "<footer>Copyright</footer>",
    ));
    await fc.assert(
      fc.asyncProperty(around, around, async (before, after) => {
        const article = `<article><h1>in Kenya</h1>${STORY}<aside>Related</aside></article>`;
        const html = page(`<body>${before.join("")}${article}${after.join("\n")}</body>`);
        assert.deepEqual(await namesOf(html), ["Kenya", ...NAMES]);
      }),
      { numRuns: 25 },
    );
  });

  it("keeps its headline and standfirst, or else its title", async () => {
    const header = "<header><h1>in Kenya</h1><p>and Peru</p></header>";
    const html = page(`<h1>Logo</h1><article>${header}<div>${STORY}</div></article>`);
    assert.deepEqual(await namesOf(html), ["Kenya", "Peru", ...NAMES]);
    assert.deepEqual(await namesOf(page(`<div>${STORY}</div>`)), ["Wire", ...NAMES]);
  });

  it("may have one sentence, none, or an article deep inside", async () => {
    const brief = "<html><body><nav>Menu</nav><p>rain fell all day in Lima</p><p id=related>Advert";
    assert.deepEqual(await namesOf(brief), ["Lima"]);
    assert.deepEqual(await namesOf("<html><body><nav>Menu</nav></body></html>"), []);
    assert.deepEqual(await namesOf(`<html>${"<div>".repeat(300)}${STORY}`), NAMES);
  });

  it("is refused past its limits", async () => {
    await assert.rejects(namesOf(page("<div>".repeat(1e5))), TooLargeError);
    await assert.rejects(namesOf(page("<br>".repeat(1e5))), /over 50000 elements/);
  });

  it("has the language and the groups of its article, in a real tagger", async () => {
    await using tagger = await loadTagger({ workers: 1 });
    const menu = "<li>Die neuesten Nachrichten von Maersk und aus der ganzen Welt".repeat(40);
    const story = "President Maria Santos said that she would fly to London with the delegation.";
    const text = page(`<body><nav><ul>${menu}</ul></nav><p>${story}</p></body>`);
    const { language, entities, groups } = await tagger.analyse({ passages: [{ seq: 0, text }] });
    assert.equal(language, "en");
    assert.deepEqual(
      entities.map(({ start, end }) => text.slice(start, end)).slice(-2),
      ["Maria Santos", "London"],
    );
    assert.deepEqual(groups.filter(({ name }) => name === "Maersk"), []);
  });

  it("is told from a piece of HTML, all of which is read", async () => {
    assert.deepEqual(await namesOf(`${STORY}<aside>Quote</aside>`), [...NAMES, "Quote"]);
  });
});
