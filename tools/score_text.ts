// Scores splitting, and tagging from raw text, against public test files. docs/reference/text.md says where
// each comes from.
import { parseArgs } from "node:util";
import type { Entity } from "../src/document/document.ts";
import type { Tagger } from "../src/tagger/tagger.ts";
import { readLines } from "../src/files/lines.ts";
import { offsetConverter } from "../src/text/offsets.ts";
import { sentenceOfTokens } from "../src/text/split.ts";
import { tokenise, type Tokeniser, TOKENISERS } from "../src/text/tokenisers.ts";

const USAGE = `Usage: deno run -A tools/score_text.ts [--golden-rules FILE.json] [--ud FILE.conllu]
         [--uner FILE.iob2] [--cases FILE.jsonl]… [--model DIR|NAME]
         [--tokeniser NAME, for the golden rules and UD; default: feed]`;

interface Stretch {
  start: number;
  end: number;
}

/** A sentence of a treebank: its raw text, and its tokens' columns and places in that text. */
interface GoldSentence {
  text: string;
  tokens: (Stretch & { columns: string[] })[];
}

/** Exact-match F1, gathered a document at a time. */
class Score {
  #right = 0;
  #total = 0;

  add(gold: string[], found: string[]): void {
    this.#right += new Set(gold).intersection(new Set(found)).size;
    this.#total += gold.length + found.length;
  }

  toString(): string {
    return (200 * this.#right / this.#total).toFixed(2);
  }
}

const keyOf = ({ start, end }: Stretch, shift = 0) => `${start + shift}-${end + shift}`;
const extent = (tokens: Stretch[]) => ({ start: tokens[0].start, end: tokens.at(-1)!.end });

/** Reads CoNLL-U or Universal NER columns, in blocks that each start at a `separator` comment. */
async function readTreebank(path: string, separator: RegExp): Promise<GoldSentence[][]> {
  const blocks: GoldSentence[][] = [[]];
  for await (const { text: line, number } of readLines(path)) {
    if (separator.test(line)) blocks.push([]);
    if (line.startsWith("# text = ")) blocks.at(-1)!.push({ text: line.slice(9), tokens: [] });
    if (!/^\d+\t/.test(line)) continue;
    const columns = line.split("\t");
    const sentence = blocks.at(-1)!.at(-1);
    const start = sentence?.text.indexOf(columns[1], sentence.tokens.at(-1)?.end) ?? -1;
    if (start < 0) throw new Error(`${path}:${number}: "${columns[1]}" is not in its "# text"`);
    sentence!.tokens.push({ start, end: start + columns[1].length, columns });
  }
  return blocks.filter((block) => block.length > 0);
}

/** The sentences as running text, and where each starts in it. */
function joined(sentences: GoldSentence[]): { text: string; shifts: number[] } {
  let length = 0;
  const shifts = sentences.map(({ text }) => (length += text.length + 1) - text.length - 1);
  return { text: sentences.map(({ text }) => text).join(" "), shifts };
}

async function scoreGoldenRules(path: string, tokeniser: Tokeniser): Promise<void> {
  const rules: { id: number; text: string; sentences: string[] }[] = JSON.parse(
    await Deno.readTextFile(path),
  );
  const passing = (clean: (sentence: string) => string) => {
    const failed = rules.filter(({ text, sentences }) =>
      tokenise(text, tokeniser).map(extent).map(({ start, end }) => clean(text.slice(start, end)))
        .join("\0") !== sentences.join("\0")
    );
    const ids = failed.map(({ id }) => id).join(", ") || "none";
    return `${rules.length - failed.length} of ${rules.length} (failed: ${ids})`;
  };
  console.log(`Golden rules: ${passing((sentence) => sentence)}`);
  console.log(`  with line breaks read as spaces: ${passing((s) => s.replace(/\s+/g, " "))}`);
}

async function scoreTokens(path: string, tokeniser: Tokeniser): Promise<void> {
  const [tokens, compounds, sentences] = [new Score(), new Score(), new Score()];
  for (const paragraph of await readTreebank(path, /^# new(?:par|doc)/)) {
    const { text, shifts } = joined(paragraph);
    const found = tokenise(text, tokeniser);
    const foundTokens = found.flat().map((token) => keyOf(token));
    const gold = (units: (sentence: GoldSentence) => Stretch[]) =>
      paragraph.flatMap((sentence, i) => units(sentence).map((unit) => keyOf(unit, shifts[i])));
    tokens.add(gold((sentence) => sentence.tokens), foundTokens);
    compounds.add(gold(withCompoundsWhole), foundTokens);
    sentences.add(gold(({ tokens }) => [extent(tokens)]), found.map((s) => keyOf(extent(s))));
  }
  console.log(`Token F1: ${tokens}`);
  console.log(`  with hyphenated words whole, as in CoNLL-2003: ${compounds}`);
  console.log(`Sentence F1, from whole paragraphs: ${sentences}`);
}

function withCompoundsWhole({ text, tokens }: GoldSentence): Stretch[] {
  const whole: Stretch[] = [];
  for (const { start, end } of tokens) {
    const joins = /(?<=\w)-\w|(?<=\w-)\w/y;
    joins.lastIndex = start;
    whole.push({ start: joins.test(text) ? whole.pop()!.start : start, end });
  }
  return whole;
}

async function scoreEntities(path: string, tagger: Tagger): Promise<void> {
  const [fromTokens, fromLines, fromText] = [new Score(), new Score(), new Score()];
  for (const document of await readTreebank(path, /^# newdoc/)) {
    const { text, shifts } = joined(document);
    const keys = (entities: Pick<Entity, "seq" | "start" | "end" | "type">[]) =>
      entities.filter(({ type }) => type !== "MISC")
        .map((entity) => `${keyOf(entity, shifts[entity.seq])} ${entity.type}`);
    const gold = keys(document.flatMap(goldEntities));

    const passages = document.map((sentence, seq) => {
      const tokens = sentence.tokens.map(({ columns }) => columns[1]);
      return { seq, tokens, text: tokens.join(" ") };
    });
    const inRawText = (await tagger.tagDocument({ passages })).map((entity) => {
      const places = sentenceOfTokens(passages[entity.seq].tokens);
      const covered = document[entity.seq].tokens
        .filter((_, i) => entity.start <= places[i].start && places[i].end <= entity.end);
      return { ...entity, ...extent(covered) };
    });
    fromTokens.add(gold, keys(inRawText));
    const lines = document.map(({ text }, seq) => ({ seq, text }));
    fromLines.add(gold, keys(await tagger.tagDocument({ passages: lines })));
    fromText.add(gold, keys(await tagger.tagDocument({ passages: [{ seq: 0, text }] })));
  }
  console.log(`Entity F1 from gold tokens: ${fromTokens}`);
  console.log(`  from raw text, a sentence a message: ${fromLines}`);
  console.log(`  from raw text, a document a message: ${fromText}`);
}

function goldEntities({ tokens }: GoldSentence, seq: number) {
  const entities: (Stretch & { seq: number; type: string })[] = [];
  for (const { start, end, columns: [, , tag] } of tokens) {
    if (tag.startsWith("B-")) entities.push({ seq, start, end, type: tag.slice(2) });
    if (tag.startsWith("I-")) entities.at(-1)!.end = end;
  }
  return entities;
}

interface Case {
  kind: string;
  text: string;
  expect: { text: string; type: string }[];
  absent?: string[];
}

async function scoreCases(path: string, tagger: Tagger): Promise<void> {
  const failures: string[] = [];
  let [cases, wrongOffsets] = [0, 0];
  for await (const line of readLines(path)) {
    if (line.text.trim() === "") continue;
    const { kind, text, expect, absent = [] }: Case = JSON.parse(line.text);
    const found = await tagger.tagDocument({ passages: [{ seq: 0, text }] });
    const passes = !found.some((entity) => absent.includes(entity.text)) &&
      expect.every((item) => found.some((e) => e.text === item.text && e.type === item.type));
    if (!passes) {
      failures.push(
        `${kind}: ${found.map((e) => `${JSON.stringify(e.text)}/${e.type}`).join(", ")}`,
      );
    }
    wrongOffsets += found.filter((entity) => !hasRightOffsets(entity, text)).length;
    cases++;
  }
  console.log(
    `${path}: ${cases - failures.length} of ${cases} cases, with ${wrongOffsets} wrong offsets`,
  );
  for (const failure of failures) console.log(`  failed ${failure}`);
}

function hasRightOffsets({ start, end, text: expected }: Entity, text: string): boolean {
  const [points, bytes] = [offsetConverter(text, "codepoint"), offsetConverter(text, "utf8")];
  return [
    text.slice(start, end),
    Array.from(text).slice(points(start), points(end)).join(""),
    new TextDecoder().decode(new TextEncoder().encode(text).slice(bytes(start), bytes(end))),
  ].every((stretch) => stretch === expected);
}

const PATH = { type: "string" } as const;
const { values } = parseArgs({
  args: Deno.args,
  options: {
    "golden-rules": PATH,
    ud: PATH,
    uner: PATH,
    cases: { ...PATH, multiple: true },
    model: PATH,
    tokeniser: { type: "string", default: "feed" },
  },
});
const { "golden-rules": goldenRules, ud, uner, cases, model } = values;
const tokeniser = TOKENISERS.find((name) => name === values.tokeniser);
if (!tokeniser || !(goldenRules || ud || uner || cases)) {
  console.error(USAGE);
  Deno.exit(2);
}
if (goldenRules) await scoreGoldenRules(goldenRules, tokeniser);
if (ud) await scoreTokens(ud, tokeniser);
if (uner || cases) {
  const { loadTagger } = await import("../src/tagger/tagger.ts");
  await using tagger = await loadTagger({ model, workers: 1 });
  console.log(`Model: ${tagger.model}`);
  if (uner) await scoreEntities(uner, tagger);
  for (const path of cases ?? []) await scoreCases(path, tagger);
}
