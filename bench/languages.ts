import { basename } from "node:path";
import fixture from "../fixtures/languages.json" with { type: "json" };
import { loadTagger, type Tagger } from "../mod.ts";
import { userPath } from "../src/cli/paths.ts";
import { UsageError } from "../src/errors.ts";
import { listFiles } from "../src/files/folders.ts";
import { runTask } from "../tools/task.ts";
import { lengthOf, readSample, type SampleDocument, score, type Span } from "./languages/sample.ts";
import { here, pythonWith, runPinned, SPACY_LANGUAGES, workFile } from "./processes.ts";
import { machine, percentile, whole } from "./support.ts";
import { timeCommand } from "./tagging/command.ts";

/** Both sides first tag a few sentences this often, untimed. That loads code but caches few words. */
const WARM_UPS = 200;
const SAMPLES: Record<string, string[]> = fixture.samples;
const LIBRARIES = ["blis", "openblas"];
const RENDERINGS = ["spaced", "raw"] as const;

type Found = Record<typeof RENDERINGS[number], Span[][]>;

interface Settings {
  model: string;
  python: string;
  rounds: number;
}

async function foundByDocl(tagger: Tagger, documents: SampleDocument[]): Promise<Found> {
  const found: Found = { spaced: [], raw: [] };
  for (const { raw } of documents) {
    found.raw.push((await tagger.tag(raw.text, { offsets: "codepoint" })).entities);
    found.spaced.push([]);
  }
  const messages = documents.flatMap(({ sentences }, d) =>
    sentences.map((tokens, seq) => ({
      docId: String(d),
      seq,
      tokens,
      last: seq === sentences.length - 1,
    }))
  );
  const events = ReadableStream.from(messages).pipeThrough(tagger.stream({ offsets: "codepoint" }));
  for await (const event of events) {
    if (!("entities" in event)) {
      throw new Error(`docl refused a sentence: ${JSON.stringify(event)}`);
    }
    const d = Number(event.docId);
    for (const { seq, start, end, type } of event.entities) {
      const before = documents[d].sentences.slice(0, seq).flat();
      const shift = lengthOf(before.join("")) + before.length;
      found.spaced[d].push({ start: start + shift, end: end + shift, type });
    }
  }
  return found;
}

/** F1 in the table's order, then tokens a second for docl and for spaCy on its faster library. */
async function compare(path: string, language: string, settings: Settings): Promise<number[]> {
  const { model, python, rounds } = settings;
  const documents = await readSample(path);
  const work = {
    warmUp: Array(WARM_UPS).fill(SAMPLES[language].join(" ")),
    texts: documents.map(({ raw }) => raw.text),
    documents: documents.map(({ sentences }) => sentences),
  };
  await using file = await workFile(work);
  const options = { model, workers: 1 };
  const spacy = [python, here("languages/run_spacy.py"), file.path, `${language}_core_news_md`];
  const theirs = await runPinned<Found>([...spacy, "entities"]);
  let ours: Found;
  {
    await using tagger = await loadTagger(options);
    ours = await foundByDocl(tagger, documents);
  }
  const scores = RENDERINGS.flatMap((rendering) => {
    const gold = documents.map((document) => document[rendering].gold);
    return [ours, theirs].map((found) => score(gold, found[rendering]).f1);
  });
  if (rounds === 0) return scores;

  const flags = ["--model", options.model, "--workers", "1"];
  const runs = [
    () => timeCommand(work, { flags, cores: 1 }),
    ...LIBRARIES.map((library) => () => runPinned<{ seconds: number }>([...spacy, library])),
  ];
  const times: number[][] = runs.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, run] of runs.entries()) times[i].push((await run()).seconds);
  }
  const tokens = documents.flatMap(({ sentences }) => sentences.flat()).length;
  const [speed, ...peers] = times.map((seconds) => tokens / percentile(seconds, 0.5));
  return [...scores, speed, Math.max(...peers)];
}

function languageOf(path: string): string {
  const code = /^[a-z]{2}(?![a-z])/.exec(basename(path))?.[0];
  if (code && SPACY_LANGUAGES.includes(code)) return code;
  throw new UsageError(`the name of ${path} must start with one of ${SPACY_LANGUAGES.join(", ")}`);
}

function printRow(name: string, values: number[]): void {
  const [speed, peer] = values.slice(4);
  const speeds = speed ? [whole(speed), whole(peer), (speed / peer).toFixed(2)] : ["", "", ""];
  const scores = values.slice(0, 4).map((f1) => f1.toFixed(1));
  console.log(`| ${[name, ...scores, ...speeds].join(" | ")} |`);
}

await runTask("bench:languages", {
  usage: "FILE… [options]",
  description: "Scores and times `world` beside spaCy's md model for each language (NER alone), " +
    "on people, organisations and places. A file has CoNLL columns, and its name starts with its " +
    "language, as in de-news.txt. F1 is for the file's own tokens, and for raw text made from " +
    "them. Speed is for that text on one core, with spaCy on the faster of BLIS and OpenBLAS.",
  flags: {
    rounds: { value: "N", help: "Timed runs of each; 0 gives F1 alone (default: 3)" },
    model: { value: "MODEL", help: "A name or a folder (default: world)" },
    python: {
      value: "PATH",
      help: "A Python with spaCy and the models (default: from conda-forge)",
    },
  },
  examples: [{ command: "deno task bench:languages gold/", does: "Compare on a folder's files" }],
  async run(args) {
    const listed = await Promise.all(args.positionals.map((path) => listFiles(userPath(path))));
    const files = listed.flat().map(({ path }) => ({ path, language: languageOf(path) }));
    if (files.length === 0) throw new UsageError("give labelled files, or a folder of them");
    const settings: Settings = {
      model: args.string("model") ?? "world",
      rounds: args.number("rounds", { integer: true, min: 0 }) ?? 3,
      python: args.string("python") ?? await pythonWith("spacy-languages"),
    };
    console.log(`${machine()}\n`);
    console.log("| | F1 | spaCy's | F1, raw | spaCy's | Tokens a second | spaCy's | Times spaCy |");
    console.log("|---|--:|--:|--:|--:|--:|--:|--:|");
    const rows: number[][] = [];
    for (const { path, language } of files) {
      rows.push(await compare(path, language, settings));
      printRow(basename(path), rows.at(-1)!);
    }
    printRow(
      "Mean",
      rows[0].map((_, i) => rows.reduce((sum, row) => sum + row[i], 0) / rows.length),
    );
    return 0;
  },
});
