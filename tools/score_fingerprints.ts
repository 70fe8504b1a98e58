// How often a copy of an article shares enough fingerprints with it, and how often two others do.
//
//   deno run --allow-read --allow-env tools/score_fingerprints.ts FILE.jsonl…
import { fingerprintsOf, MIN_SHARED_FINGERPRINTS } from "../src/entities/fields/fingerprints.ts";
import { readLines } from "../src/files/lines.ts";
import { Random } from "../src/random.ts";

/** Of a larger file, this many articles are taken at even steps. */
const MAX_ARTICLES = 2000;
/** Model-written. */
const FOOTER = "This story was supplied by a news agency and has not been edited by our staff. " +
  "Sign up for our morning newsletter to get the top stories in your inbox every day. Copyright " +
  "Harbour Media Group. All rights reserved. It may not be published, broadcast or rewritten.";

const random = new Random(1);
const printsOf = (...lines: string[]): string[] =>
  fingerprintsOf([{ seq: 0, text: lines.join("\n\n") }]);
const isCopy = (a: string[], b: string[]): boolean =>
  a.filter((print) => b.includes(print)).length >= MIN_SHARED_FINGERPRINTS;

function withoutFifth(text: string, isAtEnd: boolean): string {
  const words = text.split(" "), count = Math.round(words.length / 5), last = words.length - count;
  return words.toSpliced(isAtEnd ? last : Math.floor(random.next() * last), count).join(" ");
}

console.log(
  "| File | Articles | Median words | Cut at the end | Cut anywhere | Others, in 10,000 pairs |",
);
for (const path of Deno.args) {
  const all = await Array.fromAsync(readLines(path), ({ text }): string => JSON.parse(text).text);
  const texts = [...new Set(all)].filter((_, i) => i % Math.ceil(all.length / MAX_ARTICLES) === 0);
  const found = [true, false].map((isAtEnd) =>
    texts.filter((text, i) => {
      const headline = texts.at(i - 1)!.replaceAll(".", "").split(/\s+/, 9).join(" ");
      return isCopy(printsOf(text), printsOf(headline, withoutFifth(text, isAtEnd), FOOTER));
    }).length
  );
  const footed = texts.map((text) => printsOf(text, FOOTER));
  const confused = footed.flatMap((a, i) => footed.slice(0, i).filter((b) => isCopy(a, b))).length;
  const words = texts.map((text) => text.split(/\s+/).length).sort((a, b) => a - b);
  const row = [
    path.split("/").at(-1),
    texts.length,
    words[words.length >> 1],
    ...found.map((count) => `${(100 * count / texts.length).toFixed(1)}%`),
    (1e4 * confused / (texts.length * (texts.length - 1) / 2)).toFixed(2),
  ];
  console.log(`| ${row.join(" | ")} |`);
}
