import assert from "node:assert/strict";
import { withoutMarkup } from "../../src/text/markup.ts";
import { tokenise } from "../../src/text/tokenisers.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { anyText } from "./support.ts";

/** The forms, with ` ¶ ` between sentences. */
const read = (text, tokeniser = "feed") =>
  tokenise(text, tokeniser).map((tokens) => tokens.map(({ form }) => form).join(" ")).join(" ¶ ");
const stretches = (text) =>
  tokenise(text, "feed").flat().map(({ start, end }) => text.slice(start, end));

const r = String.raw;

/** By kind: a text, and what both tokenisers read. */
const SHARED = {
  "signs in names": [
    ["Disney+ and OPEC+’s C++ or C# code", "Disney+ and OPEC+ 's C++ or C# code"],
    ["Yahoo! bought E*Trade for Ke$ha and P!nk", "Yahoo! bought E*Trade for Ke$ha and P!nk"],
    ["Go Kenya! Ana+Ben had 2+ goals", "Go Kenya ! ¶ Ana + Ben had 2 + goals"],
  ],
  "mojibake": [
    ["â€œKrakÃ³wâ€\x9d â€“ Ã–rebroâ€™s", '" Kraków " - Örebro \'s'],
    ["MÃƒÂ¡laga and S&Atilde;&copy;te", "Málaga and Séte"],
    ["Bogot√° and Peru‚Äôs", "Bogotá and Peru 's"],
    ["ÐšÐ¸Ñ—Ð² ðŸš¨Å\x81Ã³dÅº CÃ”TE", "Київ * Łódź CÔTE"],
    ["\x93Chile\x92s\x94 K\ufffdln and Mali\ufffds", "\" Chile 's \" Kéln and Mali 's"],
    ["la CittÃ  said â€œnoâ€ today", 'la Città said " no " today'],
  ],
  "text that only looks like mojibake": [
    ["JOSÉ’S “CAFÉ” IN UMEÅ’S SÃO JOÃO", "JOSÉ 'S \" CAFÉ \" IN UMEÅ 'S SÃO JOÃO"],
    ["“Fuß” and √π", '" Fuß " and * π'],
  ],
  "escaped markup": [
    ["&lt;p&gt;Rain in &lt;b&gt;Accra&lt;/b&gt;&lt;/p&gt;Floods", "Rain in Accra ¶ Floods"],
    ["&amp;lt;a href=&amp;quot;/Peru&amp;quot;&amp;gt;Lima&amp;lt;/a&amp;gt;", "Lima"],
    ["&lt;img alt=&quot;a 5&amp;quot; Nail&quot;&gt;Quito", "Quito"],
    ["&#60;![CDATA[AT&amp;amp;amp;T]]&#62;", "AT&T"],
    ["<img alt='Ann&#39;s'>so x&lt;b and y&gt;3", "so x * b and y * 3"],
    [r`Reykjav\u00edk said \"no\".\n\nOslo`, 'Reykjavík said " no " . ¶ Oslo'],
    [r`in C:\news`, "in C : * news"],
  ],
  "Markdown": [
    ["## Talks in\nLima **went _very_ well**", "Talks in ¶ Lima went very well"],
    ['[Ana *Lund*](/p/ana_(poet) "Ana")’s `Volvo`', "Ana Lund 's Volvo"],
    ["[![Logo Acme](a.png)](/home) in [Togo](/t)[Mali](/m)", "in Togo Mali"],
    ["> the New\n> York office\n\n[1]: https://example.org/Oslo", "the New York office"],
    ["5*3 and 2*4 in a_b_c, *unclosed", "5 * 3 and 2 * 4 in a_b_c , * unclosed"],
    ["[quote=x]in [b]Oman[/b][/quote] it [sic] rose", "in Oman ¶ it [ sic ] rose"],
  ],
  "cells": [
    ["Ana Lund\tVolvo\r\nBen Obi\tShell", "Ana Lund ¶ Volvo ¶ Ben Obi ¶ Shell"],
    ["| Club | City |\n|:--|--:|\n| Ajax | Amsterdam |", "Club ¶ City ¶ Ajax ¶ Amsterdam"],
    ["Ana Lund   Volvo\nBen Obi    Shell", "Ana Lund ¶ Volvo ¶ Ben Obi ¶ Shell"],
    ["\tShe left New\tYork, said Ana   Lund.", "She left New York , said Ana Lund ."],
    ["Floods in Laos\xa0\xa0Bangkok Post", "Floods in Laos ¶ Bangkok Post"],
    ["<a href='/k'>Kenya</a><a href='/p'>Peru</a>", "Kenya ¶ Peru"],
  ],
  "colour codes": [
    ["\x1b[1;38;5;208mAna\x1b[m in Val\x1b[01m\x1b[Kletta", "Ana in Valletta"],
    ["\x1b]8;;https://example.org\x07Suva\x1b]8;;\x07", "Suva"],
    [r`\033[31mRiga\u001b[0m`, "Riga"],
    ["[31mRiga[0m", "Riga"],
  ],
};

const FEED = [
  ["the India-Pakistan and U.S.-EU talks", "the India - Pakistan and U.S. - EU talks"],
  ["a Hong Kong-San Francisco flight", "a Hong Kong - San Francisco flight"],
  ["KRAKÓW-ZÜRICH", "KRAKÓW - ZÜRICH"],
  ["Senegal-Guinea-Bissau", "Senegal - Guinea-Bissau"],
  ["Lyon–Turin/Milan", "Lyon - Turin / Milan"],
  ...[
    "Anne-Marie Jordan-Smith of Mercedes-Benz",
    "Lima-based anti-China Franco-German",
    "Timor-Leste Austria-Hungary Winston-Salem France-Presse",
  ].map((whole) => [whole, whole]),
];

const FEED_SPLIT = [
  ["a Lima-based 55-member U.S.-led team", "a Lima - based 55 - member U.S. - led team"],
  ["won 5-2 in 2019–20", "won 5 - 2 in 2019 - 20"],
  ["£29m for 700km at 7pm", "$ 29 m for 700 km at 7 pm"],
  ["the 3rd F-16 of the 1990s -- at -4", "the 3rd F-16 of the 1990s -- at -4"],
];

// deno-fmt-ignore
const DAMAGE = [
  "Ã©", "â€™", "â€", "Ã", "Â", "ðŸš¨", "√º", "\ufffd", "\x92", "\x1b[0m", "[0m", "\x1b]8;;", "\x07",
  r`\n`, r`\u00e9`, r`\ud83d`, "\\", "&lt;", "&gt;", "&lt;/p&gt;", "&amp;quot;", "*", "**", "_", "`", "[", "](x)",
  "![", "[/b]", "\n# ", "\n> ", "\n```", "|", "--", "\t", "   ", "\xa0\xa0", "\n", "\r\n", "</a><a>", "Peru", "-",
  "Chile", "+", "5km",
];
const anyFeedText = fc.array(
  fc.oneof(
    { weight: 12, arbitrary: fc.constantFrom(...DAMAGE) },
    { weight: 1, arbitrary: anyText },
  ),
  { maxLength: 40, size: "max" },
).map((parts) => parts.join(""));

const anyProse = fc.array(
  fc.constantFrom(
    ..."Zoë Åsa İzmir Đà Nẵng Łódź Αθήνα 東京 Peru’s “left” — €5 in the 🚨".split(" "),
  ),
  { minLength: 1, maxLength: 12 },
).map((words) => words.join(" "));

const misread = (encoding) => (text) =>
  new TextDecoder(encoding).decode(new TextEncoder().encode(text));
const escape = (text) => text.replace(/[&<>"]|[^ -~]/gu, (sign) => `&#${sign.codePointAt(0)};`);

describe("the feed tokenisers", () => {
  for (const [kind, cases] of Object.entries(SHARED)) {
    it(`read ${kind}`, () => {
      for (const [text, expected] of cases) {
        for (const name of ["feed", "feed-split"]) assert.equal(read(text, name), expected);
      }
    });
  }

  it("split only joined places in feed", () => {
    for (const [text, expected] of FEED) assert.equal(read(text), expected);
  });

  it("split hyphens and units in feed-split", () => {
    for (const [text, expected] of FEED_SPLIT) assert.equal(read(text, "feed-split"), expected);
  });

  it("leave the older tokenisers as they were", () => {
    const text = "India-Pakistan\tDisney+ **KÃ¶ln**";
    assert.equal(read(text, "news"), "India-Pakistan Disney + ** KÃ * ln **");
    assert.equal(read(text, "chemical"), "India - Pakistan Disney + * * KÃ ¶ ln * *");
  });

  it("point into the untouched text, and leave marks at a word's edge outside it", () => {
    assert.deepEqual(
      stretches("\x1b[1m**KÃ¶ln**\x1b[0mâ€™s [Bogot&amp;aacute;](/b) Val\x1b[Kletta"),
      ["KÃ¶ln", "â€™s", "Bogot&amp;aacute;", "Val\x1b[Kletta"],
    );
  });

  it("give ordered tokens inside any text", async () => {
    await fc.assert(
      fc.property(anyFeedText, fc.constantFrom("feed", "feed-split"), (text, tokeniser) => {
        let previousEnd = 0;
        for (const { start, end, form } of tokenise(text, tokeniser).flat()) {
          assert.ok(previousEnd <= start && start < end && end <= text.length);
          assert.match(form, /^\S+$/);
          previousEnd = end;
        }
      }),
      { numRuns: 1500 },
    );
  });

  it("read prose the same through any layers of damage, each token from its own stretch", async () => {
    const wrappers = [
      (text) => text,
      (text) => `**${text}**`,
      (text) => `[${text}](/x)`,
      (text) => `<p>${text}</p>`,
    ];
    const misreadings = [
      (text) => text,
      misread("windows-1252"),
      (text) => misread("windows-1252")(misread("windows-1252")(text)),
    ];
    const carriers = [
      (text) => text,
      escape,
      (text) => escape(escape(text)),
      (text) => `\x1b[32m${text}\x1b[0m`,
    ];
    const layers = [wrappers, misreadings, carriers].map((ways) => fc.constantFrom(...ways));
    await fc.assert(
      fc.property(anyProse, ...layers, (prose, wrap, misdecode, carry) => {
        const text = carry(misdecode(wrap(prose)));
        assert.equal(read(text), read(prose));
        assert.deepEqual(stretches(text).map(withoutMarkup), stretches(prose));
      }),
      { numRuns: 500 },
    );
  });

  it("read on after long runs of what they look for", () => {
    for (const piece of [...DAMAGE, "[a](", "[a](b(", "a\t", "a|", "a-B", "<a ", "[b=", "://"]) {
      const sentences = tokenise(`[/b]](${piece.repeat(10_000)}\n\nOslo`, "feed");
      assert.equal(sentences.at(-1).at(-1).form, "Oslo");
    }
  });
});

describe("withoutMarkup", () => {
  it("drops the halves of Markdown pairs from a name", () => {
    for (const name of ["Ana** Lund", "Ana _Lund", "Ana](/a) [Lund", "Ana\x1b[0m Lund"]) {
      assert.equal(withoutMarkup(name), "Ana Lund");
    }
    for (const name of ["E*Trade", "Ana [Li] Lund"]) assert.equal(withoutMarkup(name), name);
  });
});
