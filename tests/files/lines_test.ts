import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { importIconv } from "../../src/deps/encodings.ts";
import { originalBytes } from "../../src/files/utf8.ts";
import { readLines, splitLines } from "../../src/files/lines.ts";
import { decodeText } from "../../src/files/text.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { inPieces, useScratch } from "./scratch.ts";

const TEXT = "Zoë met “José” in Köln.\n\nIt cost €5.\n";
const LINES = ["Zoë met “José” in Köln.", "", "It cost €5."];
const WINDOWS = Buffer.from("Zo\xeb met \x93Jos\xe9\x94 in K\xf6ln.\n\nIt cost \x805.\n", "latin1");

const utf16le = (text) => Buffer.from(text, "utf16le");
const utf32le = (text) => Buffer.from(Uint32Array.from(text, (c) => c.codePointAt(0)).buffer);
const textsOf = (path, options?) => Array.fromAsync(readLines(path, options), (line) => line.text);
const decode = async (bytes, cuts) =>
  (await Array.fromAsync(decodeText(inPieces(bytes, cuts), "file"))).join("");

describe("readLines", () => {
  const scratch = useScratch();

  for (
    const [form, bytes] of Object.entries({
      "UTF-8": TEXT,
      "a byte-order mark": `\ufeff${TEXT}`,
      "CRLF": TEXT.replaceAll("\n", "\r\n"),
      "bare CR": TEXT.replaceAll("\n", "\r"),
      "CRLF mixed with bare CR": TEXT.replace("\n\n", "\r\n\r"),
      "no last line ending": TEXT.trimEnd(),
      "UTF-16LE": utf16le(`\ufeff${TEXT}`),
      "UTF-16BE": utf16le(`\ufeff${TEXT}`).swap16(),
      "UTF-16LE without a mark": utf16le(TEXT),
      "UTF-16BE without a mark": utf16le(TEXT).swap16(),
      "UTF-32": utf32le(`\ufeff${TEXT}`),
      "Windows-1252": WINDOWS,
      "gzip": gzipSync(TEXT),
      "gzip of UTF-16": gzipSync(utf16le(`\ufeff${TEXT}`)),
      "joined gzip files": Buffer.concat([gzipSync(TEXT.slice(0, 9)), gzipSync(TEXT.slice(9))]),
    })
  ) {
    it(`reads ${form}`, async () => {
      assert.deepEqual(await textsOf(scratch.write("file", bytes)), LINES);
    });
  }

  it("says what it detects, however late the first accent comes", async () => {
    const notices = [];
    const path = scratch.write("file", Buffer.concat([Buffer.from("a\n".repeat(1e5)), WINDOWS]));
    const texts = await textsOf(path, { onNotice: (notice) => notices.push(notice) });
    assert.deepEqual(texts.slice(-3), LINES);
    assert.match(notices.join(), /^\S+file: not UTF-8, so read as Windows-125\d$/);
  });

  const ENGLISH = "The talks went on through the night, and ended with no word on the price.\n";
  for (
    const [encoding, text] of [
      ["windows-1252", "O ministro volta amanhã a São Paulo para a votação do orçamento."],
      ["windows-1252", `${ENGLISH}It cost £500, said François Hollande.`],
      ["windows-1250", `${ENGLISH.repeat(30)}Lech Wałęsa met Jarosław Kaczyński in Łódź.`],
      ["windows-1254", `${ENGLISH.repeat(30)}Erdoğan met Mehmet Şimşek and Kılıçdaroğlu.`],
      ["windows-1254", "name,type\nMehmet Şimşek,PER\nTürk Hava Yolları,ORG"],
      ["windows-1251", "Министр финансов прибыл в Казань на переговоры."],
      ["windows-1253", "Ο υπουργός έφτασε στην Αθήνα για συνομιλίες."],
      ["shift_jis", "首相は月曜日に東京で記者会見を開いた。"],
      ["gbk", "总理星期一在北京举行了记者招待会。"],
    ]
  ) {
    it(`detects ${encoding} in "${text.slice(-20)}"`, async () => {
      const path = scratch.write("file", (await importIconv()).encode(text, encoding));
      assert.deepEqual(await textsOf(path), text.split("\n"));
    });
  }

  it("reads a short list right, or asks for its encoding at the line in doubt", async () => {
    const names = {
      "windows-1252": ["José Piñera", "El Niño", "Ørsted", "Città di Castello", "Nestlé"],
      "windows-1254": ["Mehmet Şimşek", "Erdoğan", "İstanbul"],
    };
    for (const [encoding, list] of Object.entries(names)) {
      for (const name of list) {
        const bytes = (await importIconv()).encode(`id,name\nw1,${name}\n`, encoding);
        const path = scratch.write("file", bytes);
        await textsOf(path).then(
          (texts) => assert.equal(texts[1], `w1,${name}`),
          ({ message }) => assert.match(message, /file:2: .*--encoding/),
        );
        assert.equal((await textsOf(path, { encoding }))[1], `w1,${name}`);
      }
    }
  });

  it("takes the encoding that a web page declares", async () => {
    const page = Buffer.from('<meta charset="iso-8859-9">\nErdo\xf0an', "latin1");
    assert.equal((await textsOf(scratch.write("file", page)))[1], "Erdoğan");
  });

  it("reads UTF-8 as it is, when the encoding of other files is named", async () => {
    assert.deepEqual(await textsOf(scratch.write("file", TEXT), { encoding: "latin5" }), LINES);
  });

  it("lets a byte-order mark overrule a named encoding", async () => {
    for (const bytes of [`\ufeff${TEXT}`, utf16le(`\ufeff${TEXT}`)]) {
      assert.deepEqual(await textsOf(scratch.write("file", bytes), { encoding: "latin2" }), LINES);
    }
  });

  it("takes a named encoding", async () => {
    const path = scratch.write("file", Uint8Array.of(0x93, 0x8c, 0x8b, 0x9e));
    assert.deepEqual(await textsOf(path, { encoding: "shift_jis" }), ["東京"]);
  });

  it("names the line of damaged UTF-8", async () => {
    const path = scratch.write("file", Buffer.concat([Buffer.from(TEXT), Buffer.of(0x41, 0xc3)]));
    await assert.rejects(textsOf(path), /file:4: the text has bytes that are not valid/);
  });

  it("says why a file cannot be read", async () => {
    const cutShort = scratch.write("cut.gz", gzipSync(TEXT.repeat(99)).subarray(0, 60));
    await assert.rejects(textsOf(cutShort), /cut.gz: the gzip data is damaged or cut short/);
    await assert.rejects(textsOf(scratch.write("a.xlsx", "PK\x03\x04...")), /save it as CSV/);
    await assert.rejects(textsOf(scratch.write("a.bin", new Uint8Array(99))), /not a text file/);
    await assert.rejects(textsOf(`${scratch.folder}/absent`), /absent: no such file$/);
    await assert.rejects(textsOf(scratch.folder), /a folder, not a file/);
  });
});

describe("splitLines", () => {
  it("refuses a long line before its end, and goes on after it", async () => {
    const batches = splitLines(inPieces("ok\n0123456789abc\nnext", [3, 12]), 8);
    const seen = await Array.fromAsync(
      batches,
      (lines) => lines.map((line) => `${line.number} ${line.problem?.code ?? line.text}`),
    );
    assert.deepEqual(seen, [["1 ok"], ["2 too-large"], ["3 next"]]);
  });
});

describe("decodeText", () => {
  const cuts = fc.array(fc.nat());

  it("gives the same text in every Unicode encoding, wherever the chunks end", async () => {
    const piece = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("\r", "\n", "\r\n"));
    const encoders = [(t) => Buffer.from(t), utf16le, (t) => utf16le(t).swap16(), utf32le];
    await fc.assert(fc.asyncProperty(
      fc.array(piece),
      fc.constantFrom(...encoders),
      cuts,
      async (pieces, encode, cuts) => {
        const text = `a${pieces.join("")}`;
        assert.equal(await decode(encode(`\ufeff${text}`), cuts), text.replace(/\r\n?/g, "\n"));
      },
    ));
  });

  it("keeps a long run of non-ASCII characters whole", async () => {
    const text = "東京🗼".repeat(300);
    await fc.assert(fc.asyncProperty(cuts, async (cuts) => {
      assert.equal(await decode(Buffer.from(text), cuts), text);
    }));
  });

  it("reads on in UTF-8 when its first byte above 127 is damaged", async () => {
    const bytes = Buffer.concat([Buffer.from("a caf\xc3 here\n", "latin1"), Buffer.from(TEXT)]);
    assert.equal(await decode(bytes, []), `a caf\udcc3 here\n${TEXT}`);
    // On a slow pipe, the damaged line comes alone.
    assert.ok((await decode(bytes, [12])).endsWith(TEXT));
  });

  it("can give back the bytes that it could not decode", async () => {
    const bytes = fc.uint8Array({ min: 0x20 });
    await fc.assert(fc.asyncProperty(bytes, cuts, async (noise, cuts) => {
      const file = Buffer.concat([Buffer.from("\ufeffé "), noise]);
      assert.deepEqual(Buffer.from(originalBytes(await decode(file, cuts))), file.subarray(3));
    }));
  });
});
