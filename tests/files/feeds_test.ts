import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { FeedIds } from "../../src/files/feeds/ids.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { useReader } from "./reader.ts";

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

const texts = ({ title = "", summary = "", content = "" }) => [title, summary, content];

describe("a feed", () => {
  const read = useReader();

  it("never takes another file's story for a correction in silence", async () => {
    const notices = [], options = { feedIds: new FeedIds(), onNotice: (n) => notices.push(n) };
    async function idOf(link, title) {
      const feed = rss(`<item><guid>12</guid><link>${link}</link><title>${title}</title></item>`);
      return (await read("a.rss", feed, options))[0].id;
    }
    assert.equal(await idOf("https://a.example/rain", "Rain"), "12");
    assert.equal(await idOf("https://a.example/rain", "Heavy rain"), "12");
    assert.equal(await idOf("https://b.example/port", "Port"), "https://b.example/port");
    assert.deepEqual(notices, []);
    assert.equal(await idOf("https://a.example/vote", "Vote"), "12");
    assert.match(notices.join(), /a.rss:2: the item has the guid "12" of an earlier one/);
  });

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
    assert.deepEqual([a.title, d.title], ["A", "D"]);
    assert.match(b, /^3: broken XML: .* not closed/);
    assert.match(c, /^4: broken XML/);
    assert.match((await read("a.rss", text.slice(0, -9))).at(-1), /^6: .*ends before <\/rss>/);
    await assert.rejects(read("a.rss", "<html>Not found</html>"), /not RSS, Atom or JSON Feed/);
  });

  it("loses only the broken item, whatever is wrong with it and whatever follows", async () => {
    const broken = fc.constantFrom(
      "<item><title><![CDATA[cut</title></item>",
      "<item><title>a <!-- b</title></item>",
      "<item><title>cut",
      "item><title>cut</title></item>",
      `<item>${"<b>".repeat(2000)}</item>`,
      item("caf\xc3"),
    );
    const sound = fc.array(fc.constantFrom("Oslo", "<![CDATA[Oslo]]>", "<!-- a -->Oslo"));
    await fc.assert(
      fc.asyncProperty(sound, broken, sound, async (before, bad, after) => {
        const text = rss(...before.map(item), bad, ...after.map(item));
        const records = await read("a.rss", Buffer.from(`\xef\xbb\xbf${text}`, "latin1"));
        assert.deepEqual(
          records.map((record) => record.title ?? typeof record),
          [...before.map(() => "Oslo"), "string", ...after.map(() => "Oslo")],
        );
      }),
      { numRuns: 60 },
    );
  });

  it("may be several feeds, joined", async () => {
    const text = `${
      rss(item("A"))
    }<?xml version="1.0"?><feed><entry><title>B</title></entry></feed>`;
    assert.deepEqual((await read("a.xml", text)).map(({ title }) => title), ["A", "B"]);
  });

  it("knows a namespace by its address, wherever it is declared", async () => {
    const text = `<r:rss xmlns:r="urn:wire"><r:channel xmlns:m="http://purl.org/dc/elements/1.1/">
      <r:item><m:title>A</m:title><channel>Sport</channel><shop:item>no</shop:item>
      <encoded xmlns="http://purl.org/rss/1.0/modules/content/">B</encoded>
      </r:item></r:channel></r:rss>`;
    assert.deepEqual((await read("a.xml", text)).map(texts), [["A", "", "B"]]);
  });

  it("expands its own entities, within a limit", async () => {
    const doctype = (entities) => `<!DOCTYPE rss [${entities.join("\n")}]>`;
    const own = doctype(['<!ENTITY town "Malm&#246;">', "<!ENTITY port 'Port of &town;'>"]);
    const [{ title }] = await read("a.xml", own + rss(item("&port;&nbsp;<![CDATA[&town;]]>")));
    assert.equal(title, "Port of Malmö\xa0&town;");
    const endless = doctype(['<!ENTITY a "&a;&a;">']) + rss(item("&a;"), item("B"));
    const [refused, next] = await read("a.xml", endless);
    assert.match(refused, /longer than the limit/);
    assert.equal(next.title, "B");
  });

  for (
    const [fields, expected] of [
      ["<dc:title>A</dc:title><dc:description>B</dc:description>", ["A", "B", ""]],
      ["<media:group><media:description>B</media:description></media:group>", ["", "B", ""]],
      ["<description>B</description><itunes:summary>C</itunes:summary>", ["", "B", "C"]],
      ["<description>B</description><itunes:summary>B</itunes:summary>", ["", "B", ""]],
      ["<xhtml:body><p>C &amp; D</p></xhtml:body>", ["", "", "<p>C &amp; D</p>"]],
      ["<description>B<br>C</description>", ["", "B<br>C", ""]],
      [`<content mode="base64" type="text/html">${btoa("<p>C</p>")}</content>`, [
        "",
        "",
        "<p>C</p>",
      ]],
      ['<title>A</title><content type="image/gif">R0lGODlh</content>', ["A", "", ""]],
      ["<source><title>Wire</title></source><summary>B</summary>", ["", "B", ""]],
    ]
  ) {
    it(`finds the text of ${fields}`, async () => {
      const [article] = await read("a.rss", rss(`<item>${fields}</item>`));
      assert.deepEqual(texts(article), expected);
    });
  }

  it("passes over an item with no text, and says so", async () => {
    const notices = [];
    const text = rss("<item><link>a</link></item>", item("B"));
    const records = await read("a.rss", text, { onNotice: (notice) => notices.push(notice) });
    assert.deepEqual(records.map(({ title }) => title), ["B"]);
    assert.match(notices.join(), /a.rss:2: the item has no text/);
  });

  it("gives each story an id of its own, which its place does not change", async () => {
    const idsOf = async (...items) => (await read("a.rss", rss(...items))).map(({ id }) => id);
    const story = (title, rest) => `<item><title>${title}</title>${rest}</item>`;
    const linked = ["a", "b"].map((link) => story(link, `<guid>1</guid><link>${link}</link>`));
    assert.deepEqual(await idsOf(...linked), ["a", "b"]);
    for (const rest of ["", "<link>x</link>", "<guid>1</guid><link>x</link>"]) {
      const [a, b] = await idsOf(story("A", rest), story("B", rest));
      assert.notEqual(a, b);
      assert.deepEqual(await idsOf(story("B", rest), story("A", rest)), [b, a]);
    }
  });

  it("keeps the stories of a JSON Feed apart too", async () => {
    const items = [{ id: "1", title: "A" }, { id: "1", title: "B" }];
    const feed = { version: "https://jsonfeed.org/version/1.1", items };
    const [a, b] = await read("a.json", JSON.stringify(feed));
    assert.notEqual(a.id, b.id);
  });

  it("is told from a list of feeds", async () => {
    const opml = '<?xml version="1.0"?>\n<opml><body><outline text="Wire"/></body></opml>';
    await assert.rejects(read("download", opml), /download: this is an OPML list of feeds/);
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
