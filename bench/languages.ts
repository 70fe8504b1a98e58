import { basename } from "node:path";
import fixture from "../fixtures/languages.json" with { type: "json" };
import { loadTagger, type Tagger } from "../mod.ts";
import { userPath } from "../src/cli/paths.ts";
import { UsageError } from "../src/errors.ts";
import { listFiles } from "../src/files/folders.ts";
import { runTask } from "../tools/task.ts";
import { lengthOf, readSample, type SampleDocument, score, type Span } from "./languages/sample.ts";
import { speedsOf, type TimedSample } from "./languages/speed.ts";
import { here, pythonWith, runPinned, SPACY_LANGUAGES, workFile } from "./processes.ts";
import { machine, whole } from "./support.ts";

/** Both sides first tag a few sentences this often, untimed. That loads code but caches few words. */
const WARM_UPS = 200;
const SAMPLES: Record<string, string[]> = fixture.samples;
const RENDERINGS = ["spaced", "raw"] as const;

type Found = Record<typeof RENDERINGS[number], Span[][]>;

interface Sample extends TimedSample {
  documents: SampleDocument[];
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

/** F1 in the table's order. */
async function scoresOf({ documents, spacy }: Sample, model: string): Promise<number[]> {
  const theirs = await runPinned<Found>([...spacy, "entities"]);
  await using tagger = await loadTagger({ model, workers: 1 });
  const ours = await foundByDocl(tagger, documents);
  return RENDERINGS.flatMap((rendering) => {
    const gold = documents.map((document) => document[rendering].gold);
    return [ours, theirs].map((found) => score(gold, found[rendering]).f1);
  });
}

async function openSample(
  path: string,
  python: string,
  files: AsyncDisposableStack,
): Promise<Sample> {
  const language = languageOf(path), documents = await readSample(path);
  const sentences = documents.map(({ sentences }) => sentences);
  const work = {
    warmUp: Array(WARM_UPS).fill(SAMPLES[language].join(" ")),
    texts: documents.map(({ raw }) => raw.text),
  };
  const file = files.use(await workFile({ ...work, documents: sentences }));
  const spacy = [python, here("languages/run_spacy.py"), file.path, `${language}_core_news_md`];
  return { documents, work, tokens: sentences.flat(2).length, spacy };
}

function languageOf(path: string): string {
  const code = /^[a-z]{2}(?![a-z])/.exec(basename(path))?.[0];
  if (code && SPACY_LANGUAGES.includes(code)) return code;
  throw new UsageError(`the name of ${path} must start with one of ${SPACY_LANGUAGES.join(", ")}`);
}

function printRow(name: string, scores: number[], speeds: number[] = []): void {
  const [speed, peer] = speeds;
  const timed = speed ? [whole(speed), whole(peer), (speed / peer).toFixed(2)] : ["", "", ""];
  const scored = [0, 1, 2, 3].map((i) => scores[i]?.toFixed(1) ?? "");
  console.log(`| ${[name, ...scored, ...timed].join(" | ")} |`);
}

function meanOf(rows: number[][]): number[] {
  return (rows[0] ?? []).map((_, i) => rows.reduce((sum, row) => sum + row[i], 0) / rows.length);
}

await runTask("bench:languages", {
  usage: "FILE… [options]",
  description: "Scores and times `world` beside spaCy's md model for each language (NER alone), " +
    "on people, organisations and places. A file has CoNLL columns, and its name starts with its " +
    "language, as in de-news.txt. F1 is for the file's own tokens, and for raw text made from " +
    "them. Speed is for that text on one core, with spaCy on the faster of BLIS and OpenBLAS: " +
    "for each file in a new process, and for all of them mixed in one.",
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
    const paths = listed.flat().map(({ path }) => path);
    if (paths.length === 0) throw new UsageError("give labelled files, or a folder of them");
    paths.forEach(languageOf);
    const model = args.string("model") ?? "world";
    const rounds = args.number("rounds", { integer: true, min: 0 }) ?? 3;
    const python = args.string("python") ?? await pythonWith("spacy-languages");
    await using files = new AsyncDisposableStack();
    const samples = await Array.fromAsync(paths, (path) => openSample(path, python, files));
    const scores = await Array.fromAsync(samples, (sample) => scoresOf(sample, model));
    const speeds = rounds > 0 ? await speedsOf(samples, { model, rounds }) : undefined;

    console.log(`${machine()}\n`);
    console.log("| | F1 | spaCy's | F1, raw | spaCy's | Tokens a second | spaCy's | Times spaCy |");
    console.log("|---|--:|--:|--:|--:|--:|--:|--:|");
    paths.forEach((path, i) => printRow(basename(path), scores[i], speeds?.each[i]));
    printRow("Mean", meanOf(scores), meanOf(speeds?.each ?? []));
    if (!speeds) return 0;
    printRow("All in one stream", [], speeds.mixed);
    printRow("The same with --no-link", [], speeds.unlinked);
    return 0;
  },
});
