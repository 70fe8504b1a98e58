import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readRecords } from "../../src/files/records.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { useScratch } from "./scratch.ts";

const sample = (name) =>
  Deno.readTextFileSync(new URL(`../../fixtures/feeds/${name}`, import.meta.url));
const ARTICLES = [{
  id: "007",
  url: "https://example.org/ports?a=1&b=2",
  title: "Siemens & Maersk sign in Köln",
  summary: "José Duarte brokered the deal.",
  content: "<p>Siemens will supply cranes to Lisbon.</p>",
  published: "2024-05-06T08:00:00Z",
  authors: ["Mara Okafor"],
  categories: ["Business"],
}, {
  id: "https://example.org/rain",
  url: "https://example.org/rain",
  title: "Rain closes roads in Kenya",
}];

const rss = (...items) => `<rss version="2.0"><channel>\n${items.join("\n")}\n</channel></rss>`;
const item = (title) => `<item><title>${title}</title></item>`;

function useReader() {
  const scratch = useScratch();
  return async (name, content, options = {}) => {
    const batches = readRecords(scratch.write(name, content), {
      fallback: "text",
      name: "f",
      ...options,
    });
    return (await Array.fromAsync(batches)).flat().map((record) =>
      record.problem
        ? `${record.line}: ${record.problem.reason}`
        : record.article ?? record.message ?? JSON.parse(record.json)
    );
  };
}

describe("a feed", () => {
  const read = useReader();

  for (const name of ["rss.xml", "atom.xml", "feed.json"]) {
    it(`gives the articles of ${name}, whatever it is called`, async () => {
      assert.deepEqual(await read(name, sample(name)), ARTICLES);
      assert.deepEqual(await read("download", sample(name), { fallback: "jsonl" }), ARTICLES);
      assert.deepEqual(await read("a.txt", sample(name).replaceAll("\n", "")), ARTICLES);
      assert.deepEqual(await read("a.csv", sample(name), { format: "feed" }), ARTICLES);
    });
  }

  it("may be RSS 1.0, or Atom with a prefix", async () => {
    const rdf =
      `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/">
      <channel><title>Wire</title><items/></channel><item rdf:about="a"><title>Rain</title></item></rdf:RDF>`;
    const atom =
      `<a:feed xmlns:a="http://www.w3.org/2005/Atom"><a:entry><a:id>a</a:id><a:title>Rain</a:title></a:entry></a:feed>`;
    for (const text of [rdf, atom]) {
      assert.deepEqual(await read("a.xml", text), [{ id: "a", title: "Rain" }]);
    }
  });

  it("is read in the encoding that it declares", async () => {
    const text = `<?xml version="1.0" encoding="ISO-8859-2"?>${rss(item("\xa6l\xb1sk"))}`;
    assert.equal((await read("a.xml", Buffer.from(text, "latin1")))[0].title, "Śląsk");
    const unknown = Buffer.from(text.replace("ISO-8859-2", "ansi-9"), "latin1");
    await assert.rejects(read("a.xml", unknown), { name: "FileError", message: /a.xml: .*ansi-9/ });
  });

  it("loses only a broken item, and says where it and a cut are", async () => {
    const text = rss(item("A"), "<item><title>B</title>", "<item><title>C</item>", item("D"));
    const [a, b, c, d] = await read("a.rss", text);
    assert.deepEqual([a, d], [{ id: "f#1", title: "A" }, { id: "f#4", title: "D" }]);
    assert.match(b, /^3: broken XML: .* not closed/);
    assert.match(c, /^4: broken XML/);
    assert.match((await read("a.rss", text.slice(0, -9))).at(-1), /^6: .*ends before <\/rss>/);
    await assert.rejects(read("a.rss", "<html>Not found</html>"), /not RSS, Atom or JSON Feed/);
  });

  it("keeps any text in CDATA, tags too", async () => {
    const piece = fc.constantFrom("<item>", "</item>", "<!--", "&amp;", "<", "é", " ", "\n");
    await fc.assert(
      fc.asyncProperty(fc.array(fc.array(piece), { minLength: 1 }), async (pieces) => {
        const titles = pieces.map((each) => `a${each.join("")}z`);
        const text = rss(...titles.map((title) => item(`<![CDATA[${title}]]>`)));
        assert.deepEqual((await read("a.rss", text)).map(({ title }) => title), titles);
      }),
      { numRuns: 30 },
    );
  });
});

describe("a file of articles", () => {
  const read = useReader();
  const articles = true;

  it("may be a news API's response, or one of those a line", async () => {
    const items = [{ url: "a", title: "Rain" }, { url: "b", title: "Snow" }];
    const page = { status: "ok", articles: items };
    assert.deepEqual(await read("a.json", JSON.stringify(page, null, 1), { articles }), items);
    const pages = [page, { response: { results: items } }].map((each) => JSON.stringify(each));
    assert.deepEqual(await read("a.jsonl", pages.join("\n"), { articles }), [...items, ...items]);
    assert.deepEqual(await read("a.json", pages[0]), [page]);
  });

  it("keeps a long id, and an article that has a list of its own", async () => {
    const page = '{"data": [{"id": 12345678901234567891, "title": "Rain"}]}';
    assert.equal((await read("a.json", page, { articles }))[0].id, "12345678901234567891");
    const one = { id: "a", title: "Rain", articles: [{ title: "Related" }] };
    assert.deepEqual(await read("a.json", JSON.stringify(one), { articles }), [one]);
  });

  it("may be a table, with the usual columns in any spelling", async () => {
    assert.deepEqual(
      await read("a.csv", "URL,Title,Body,Desk\nu ,Rain,It fell.,news\n,Snow,,\n", { articles }),
      [
        { url: "u", title: "Rain", body: "It fell.", Desk: "news" },
        { id: "f#2", title: "Snow" },
      ],
    );
    const table = "article_id;headline;full_text\n7;Rain;It fell all day.\n";
    assert.deepEqual(await read("a.csv", table, { articles }), [{
      id: "7",
      headline: "Rain",
      text: "It fell all day.",
    }]);
  });

  it("may be a table whose columns the user names", async () => {
    const table = "Nr,Kopf,Rumpf\n7,Rain,It fell.\n";
    const options = { articles, idField: "1", textFields: ["kopf", "Rumpf"] };
    assert.deepEqual(await read("a.csv", table, options), [{
      1: "7",
      kopf: "Rain",
      Rumpf: "It fell.",
    }]);
    await assert.rejects(
      read("a.csv", table, { articles, textFields: ["lead"] }),
      /no column "lead"/,
    );
  });
});
