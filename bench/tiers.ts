import { readCorpora } from "../src/cli/corpora.ts";
import { userPath } from "../src/cli/paths.ts";
import { downloadProgress } from "../src/cli/progress.ts";
import { readTiers } from "../src/tagger/tiers.ts";
import { UsageError } from "../src/errors.ts";
import type { Mention } from "../src/network/labels.ts";
import { splitText } from "../src/text/split.ts";
import { countTokens } from "../src/training/corpus.ts";
import { Scorer } from "../src/training/score.ts";
import { runTask } from "../tools/task.ts";
import { DENO, here, pythonWith, runPinned, workFile } from "./processes.ts";
import { documentsIn, machine, whole } from "./support.ts";
import { plotTiers, type Point } from "./tiers/plot.ts";

const TIERS = ["fast", "balanced", "accurate"];

await runTask("bench:tiers", {
  usage: "FILE [options]",
  description:
    "Scores and times the three tiers and dslim/bert-base-NER on labelled text, from its " +
    "own tokens, and times spaCy on the same text. Each has one core, and runs once.",
  flags: { plot: { value: "FILE", help: "Write F1 against speed there, as an SVG" } },
  examples: [{
    command: "deno task bench:tiers test.txt --plot tiers.svg",
    does: "Compare them all",
  }],
  async run(args) {
    if (args.positionals.length === 0) throw new UsageError("expected a file of labelled text");
    const corpus = await readCorpora(args.positionals, { tokeniser: "news" });
    await readTiers({ model: "accurate", precision: "int8", onDownload: downloadProgress() });
    const [torch, spacy] = [await pythonWith("torch"), await pythonWith("spacy")];

    const documents = corpus.map((sentences) => sentences.map(({ forms }) => forms));
    const warmUp = (await documentsIn(here("../fixtures/news.jsonl"))).map((texts) =>
      texts.flatMap((text) => splitText(text)).map((tokens) => tokens.map(({ form }) => form))
    );
    const asText = (sentences: string[][]) => sentences.map((forms) => forms.join(" ")).join("\n");
    await using tokens = await workFile({ warmUp, documents });
    await using texts = await workFile({
      warmUp: warmUp.map(asText),
      texts: documents.map(asText),
    });
    const commands = [
      ...TIERS.map((name) => [name, ...DENO, here("tiers/run_docl.ts"), tokens.path, name]),
      ["dslim/bert-base-NER", torch, here("tiers/run_bert.py"), tokens.path],
      ["spaCy", spacy, here("tagging/run_spacy.py"), texts.path],
    ];

    console.log(`${machine()}\n\n| | F1 | Tokens a second |\n|---|--:|--:|`);
    const points: Point[] = [];
    for (const [name, ...command] of commands) {
      const { seconds, mentions } = await runPinned<{ seconds: number; mentions?: Mention[][] }>(
        command,
      );
      const scorer = new Scorer();
      if (mentions) corpus.flat().forEach((gold, i) => scorer.add(gold, mentions[i]));
      const f1 = mentions && scorer.overall.f1, speed = countTokens(corpus) / seconds;
      points.push({ name, f1, speed, isOurs: TIERS.includes(name) });
      console.log(`| ${name} | ${f1?.toFixed(2) ?? ""} | ${whole(speed)} |`);
    }
    const plot = args.string("plot");
    if (plot) await Deno.writeTextFile(userPath(plot), plotTiers(points));
    return 0;
  },
});
