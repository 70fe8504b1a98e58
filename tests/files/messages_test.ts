import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { readMessages } from "../../src/files/messages.ts";
import { describe, it } from "../support/bdd.ts";
import { useScratch } from "./scratch.ts";

const A = { docId: "a", text: "Mara Okafor flew to Lisbon, then home.", last: true };
const B = { docId: "b", text: 'Orbis said "no".\nIt left.', last: true };
const [a, b] = [A, B].map((message) => JSON.stringify(message));
const table = (s) => `id${s}text\na${s}"${A.text}"\nb${s}"Orbis said ""no"".\nIt left."\n`;

async function read(path, options?) {
  return (await Array.fromAsync(readMessages(path, options))).flat().map((message) =>
    message.problem
      ? `${message.line}: ${message.problem.reason}`
      : JSON.parse(new TextDecoder().decode(message.value))
  );
}

describe("readMessages", () => {
  const scratch = useScratch();

  for (
    const [name, content] of Object.entries({
      "clean.jsonl": `${a}\n${b}\n`,
      "blank-lines.jsonl": `\n${a}\r\n  \r\n${b}`,
      "lines.json": `${a}\n${b}\n`,
      "array.json": `[${a},${b}]`,
      "array.jsonl": JSON.stringify([A, B], null, 2),
      "indented-objects": [A, B].map((each) => JSON.stringify(each, null, 2)).join("\n"),
      "array.json.gz": gzipSync(`[${a},${b}]`),
      "clean.csv": table(","),
      "clean.tsv": table("\t"),
      "semicolons.csv": table(";"),
      "spaced.csv": table(", "),
      "bars.csv": table("|"),
      "declared.csv": `sep=:\n${table(":")}`,
      "title.csv": `Wire stories, May\n\nExported today,\n${table(",")},\n`,
      "crlf.csv.gz": gzipSync(table(",").replaceAll("\n", "\r\n")),
      "excel-unicode.txt": Buffer.from(`\ufeff${table("\t")}`, "utf16le"),
      "other-names.csv": table(",").replace("id,text", "Doc ID, Body "),
      "unknown-name.csv": table(",").replace("text", "Wortlaut"),
      "table-without-extension": table(",").replace("text", "blurb,note").replace(/"\n/g, '",\n'),
      "header-twice.csv": table(",").replace("\nb", "\nid,text\nb"),
    })
  ) {
    it(`reads ${name}`, async () => {
      assert.deepEqual(await read(scratch.write(name, content)), [A, B]);
    });
  }

  it("keeps a table's other columns as meta, and reads seq and last", async () => {
    const path = scratch.write("a.csv", "docId,seq,feed,text,last\na,0,wire,Hi,\na,1,,Bye,TRUE\n");
    assert.deepEqual(await read(path), [
      { docId: "a", seq: 0, text: "Hi", last: false, meta: { feed: "wire" } },
      { docId: "a", seq: 1, text: "Bye", last: true },
    ]);
  });

  it("takes a column by name or number, and puts it where the pipeline will look", async () => {
    const path = scratch.write("a.csv", "key,en.title,text\nk,Hi,Longer text\n");
    assert.deepEqual(await read(path, { idField: "1", textField: "en.title" }), [
      { 1: "k", en: { title: "Hi" }, last: true, meta: { text: "Longer text" } },
    ]);
    await assert.rejects(
      read(path, { textField: "body" }),
      /a.csv:1: there is no column "body"; the columns are "key", "en.title", "text"/,
    );
  });

  it("reads tables without a header or with one column, and says what it guessed", async () => {
    const notices = [];
    const texts = async (content) =>
      (await read(scratch.write("a.csv", content), { onNotice: (each) => notices.push(each) }))
        .map((message) => message.text);
    const sentences = ["Mara Okafor left, she said.", "Orbis, of Lisbon, stayed."];
    assert.deepEqual(await texts(`text\n${sentences.join("\n")}`), sentences);
    assert.deepEqual(await texts(sentences.join("\n")), sentences);
    assert.deepEqual(notices, []);
    assert.deepEqual(await texts(sentences.map((s, i) => `${i};${s}`).join("\n")), sentences);
    assert.match(notices.join(), /no header found, so column 2 is taken as the text/);
  });

  it("refuses a table in which nothing looks like text", async () => {
    const path = scratch.write("a.csv", "id,feed\na1,wire\na2,desk\n");
    await assert.rejects(read(path), /no column holds text; name one of "id", "feed"/);
  });

  it("marks a bad row and reads the rest", async () => {
    const path = scratch.write("a.csv", "id,text\na,One\nb,Two, three\nc\nd,Four\n");
    assert.deepEqual((await read(path)).map((each) => each.text ?? each), [
      "One",
      '3: expected 2 fields but found 3; put quotes around a field that has ","',
      "4: expected 2 fields but found 1",
      "Four",
    ]);
  });

  it("passes on broken JSON and damaged bytes as they are", async () => {
    const lines = [Buffer.from("not JSON, é"), Buffer.of(0x7b, 0xff), Buffer.from(a)];
    const path = scratch.write("feed", Buffer.concat(lines.flatMap((l) => [l, Buffer.of(10)])));
    const messages = (await Array.fromAsync(readMessages(path))).flat();
    assert.deepEqual(messages.map((each) => Buffer.from(each.value)), lines);
    assert.deepEqual(messages.map((each) => each.problem?.code), [
      undefined,
      "encoding",
      undefined,
    ]);
  });

  it("takes an array on the first line of JSON Lines for one bad message", async () => {
    for (const first of [["x", "y"], [A]]) {
      const path = scratch.write("feed", `${JSON.stringify(first)}\n${b}\n`);
      assert.deepEqual(await read(path), [first, B]);
    }
  });

  it("tells CoNLL columns from running text in .txt files", async () => {
    const columns = scratch.write("a.txt", "Mara B-PER\nleft O\n\nSo O\n");
    assert.deepEqual(await read(columns), [
      { docId: `${columns}#1-2a07bf6c`, seq: 0, tokens: ["Mara", "left"], last: false },
      { docId: `${columns}#1-2a07bf6c`, seq: 1, tokens: ["So"], last: true },
    ]);
    for (
      const text of [
        "[Updated] Orbis won.\n",
        "Title, text, and story\nI saw O\n",
        "{sic} A",
        "Home|News|Article\nOrbis won.",
      ]
    ) {
      const path = scratch.write("b.txt", text);
      assert.deepEqual(await read(path), [{ docId: path, text, last: true }]);
    }
  });

  it("reports a document in a folder that it cannot read", async () => {
    scratch.write("a.pdf", "%PDF-1.7\n");
    scratch.write("b.dat", new Uint8Array(99));
    scratch.write("Thumbs.db", new Uint8Array(99));
    const messages = (await Array.fromAsync(readMessages(scratch.folder))).flat();
    assert.deepEqual(messages.map(({ problem }) => problem.reason), [
      "this is a PDF file; extract its text first",
      "this is not a text file",
    ]);
  });

  it("reads a folder in natural order, without hidden files, pictures or loops", async () => {
    for (const name of ["10.txt", "2.txt", "sub/1", ".git/x"]) scratch.write(name, name);
    scratch.write("photo.png", new Uint8Array(99));
    Deno.symlinkSync(scratch.folder, `${scratch.folder}/sub/loop`);
    const notices = [];
    const messages = await read(scratch.folder, { onNotice: (each) => notices.push(each) });
    assert.deepEqual(messages.map((each) => each.text), ["2.txt", "10.txt", "sub/1"]);
    assert.match(notices.join(), /^skipped .*photo.png: this is not a text file$/);
  });
});
