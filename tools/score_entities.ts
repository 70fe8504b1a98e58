// Scores links and ids. docs/results/linking.md describes the data and the measures.
import { join } from "node:path";
import { userPath } from "../src/cli/paths.ts";
import { report } from "../src/cli/progress.ts";
import { groupStage } from "../src/entities/groups.ts";
import { identityStage } from "../src/entities/identity.ts";
import { Linker } from "../src/entities/links.ts";
import { PLACE_WEIGHTS } from "../src/entities/place_candidates.ts";
import { Doc } from "../src/entities/doc.ts";
import { nameStage } from "../src/entities/names.ts";
import { runStages, stagesFor } from "../src/entities/stages.ts";
import { UsageError } from "../src/errors.ts";
import { readKnowledge } from "../src/knowledge/folder.ts";
import { KnowledgeBase } from "../src/knowledge/knowledge_base.ts";
import { loadTagger } from "../src/tagger/tagger.ts";
import { compile } from "./kb/compile.ts";
import type { Anchor } from "./kb/rows.ts";
import { type Article, readArticles } from "./score_entities/corpus.ts";
import { type Linked, linkedMentions, samePairs } from "./score_entities/identity.ts";
import { type Example, examplesOf, fitLinks, weightsFile } from "./score_entities/fit_links.ts";
import { calibrationError, given, judge, shareRight } from "./score_entities/links.ts";
import { climb, type Found, foundPlaces, mostPopulous, tally } from "./score_entities/places.ts";
import { runTask } from "./task.ts";

/** A measure's label and its value. */
type Row = [string, string];
type Read = (set: string) => Promise<Article[]>;

const PLACE_SETS = ["geowebnews", "lgl"], LINK_SETS = ["reuters-128", "current-events"];
const EARLIER_SHARE = 0.6;
const WEIGHTS_FILE = new URL("../src/entities/link_weights.json", import.meta.url);

const knowledge = await readKnowledge(), kb = new KnowledgeBase(knowledge);

const percent = (share: number) => (100 * share).toFixed(1);
/** Half 0 has the first, third, fifth article and so on, on which the weights of places are fitted. */
const half = <T>(items: T[], which: number) => items.filter((_, i) => i % 2 === which);

function analyse(articles: Article[], stages = stagesFor({ knowledge })): Doc[] {
  return articles.map(({ passages, entities }) =>
    runStages(stages, Object.assign(new Doc(passages), { entities }))
  );
}

function scorePlaces(set: string, articles: Article[]): Row[] {
  const analyses = analyse(articles);
  const all = articles.map((article, i) => foundPlaces(article, analyses[i]));
  const shares = (places: Found[][]) => {
    const { found, linked, right } = tally(places.flat());
    return `${percent(right / found)} / ${percent(right / linked)}`;
  };
  return [
    [
      `\`${set}\`: places found`,
      `${all.flat().length} of ${articles.flatMap(({ gold }) => gold).length}`,
    ],
    ["Accuracy / precision", shares(all)],
    ["In the half that `--fit` does not read", shares(half(all, 1))],
    ["By the most populous", shares(all.map((places, i) => mostPopulous(places, analyses[i], kb)))],
  ];
}

function scoreIdentity(set: string, articles: Article[]): Row[] {
  const mentions = linkedMentions(articles, analyse(articles));
  const pairs = (keyOf: (mention: Linked) => string) => {
    const { precision, recall } = samePairs(mentions, keyOf);
    return `${percent(precision)} / ${percent(recall)}`;
  };
  return [
    [`\`${set}\`: precision / recall of pairs, by \`id\``, pairs(({ group }) => group.id)],
    ["By name", pairs(({ text }) => text.toLowerCase())],
  ];
}

function scoreLinks(label: string, articles: Article[]): Row[] {
  const all = analyse(articles).flatMap((doc, i) => judge(articles[i], doc)), links = given(all);
  const of = (kind: string) => percent(shareRight(all.filter((each) => each.kind === kind)));
  const ids = links.filter(({ link, gold }) => link!.wikidata && !gold.wikipedia);
  return [
    [`${label}: people / organisations linked right`, `${of("person")} / ${of("organisation")}`],
    ["Precision", `${percent(shareRight(links))} of ${links.length}`],
    ...ids.length > 0
      ? [["Wikidata ids that are right", `${percent(shareRight(ids))} of ${ids.length}`] as Row]
      : [],
    ["Calibration error", percent(calibrationError(links))],
  ];
}

async function score(read: Read): Promise<Row[]> {
  const rows = [
    ...scoreLinks("`current-events`, held out", half(await read("linking/current-events"), 1)),
    ...scoreLinks("`reuters-128`, held out", await read("linking/reuters-128")),
    ...scoreLinks("`aida-dev`, fitted on", await read("linking/aida-dev")),
  ];
  for (const set of PLACE_SETS) rows.push(...scorePlaces(set, await read(`linking/${set}`)));
  for (const set of LINK_SETS) rows.push(...scoreIdentity(set, await read(`linking/${set}`)));
  return rows;
}

/** For places, a wrong link costs what a right one gains. */
async function printFitted(read: Read): Promise<void> {
  const articles: Article[] = [];
  for (const set of PLACE_SETS) articles.push(...half(await read(`linking/${set}`), 0));
  const gain = (weights: typeof PLACE_WEIGHTS) => {
    const linker = new Linker(kb, { placeWeights: weights });
    const analyses = analyse(articles, [
      nameStage(),
      groupStage(linker),
      linker.stage,
      identityStage,
    ]);
    const { linked, right } = tally(articles.flatMap((each, i) => foundPlaces(each, analyses[i])));
    return right - (linked - right);
  };
  console.log("PLACE_WEIGHTS:", climb(PLACE_WEIGHTS, gain, 3));
}

/**
 * The base's anchors and counts come from `event-links`. So the weights are fitted on its later
 * items, against a base that has only the earlier ones.
 */
async function fitLinkWeights(folder: string, readers: Read[]): Promise<void> {
  const examples: Example[] = [];
  const later = (items: Article[]) => items.slice(Math.floor(items.length * EARLIER_SHARE));
  const anchors = later(await readers[0]("knowledge/event-links")).flatMap(({ passages, gold }) =>
    gold.map((
      { start, end, wikipedia },
    ): Anchor => [passages[0].text.slice(start, end), wikipedia!])
  );
  const files = (await compile(join(folder, "knowledge"), anchors)).files();
  const manifest = JSON.parse(new TextDecoder().decode(files["kb.json"]));
  const earlier = new KnowledgeBase({ manifest, buffer: files["things.bin"].buffer });
  const collect = (base: KnowledgeBase, articles: Article[], weight: number) => {
    let next = 0;
    const linker = new Linker(base, {
      onAnswers(doc, answers) {
        for (const example of examplesOf(doc, answers, articles[next++].gold)) {
          examples.push({ ...example, weight: example.weight * weight / readers.length });
        }
      },
    });
    analyse(articles, [nameStage(), groupStage(linker), linker.stage]);
  };
  for (const read of readers) {
    // Items of a sentence or two count for less, since most news is longer.
    collect(earlier, later(await read("knowledge/event-links")), 0.5);
    collect(kb, half(await read("linking/current-events"), 0), 0.5);
    collect(kb, await read("linking/aida-dev"), 1);
  }
  await Deno.writeTextFile(WEIGHTS_FILE, weightsFile(fitLinks(examples)));
}

await runTask("score:entities", {
  usage: "DIR [options]",
  description: "Prints the table of scores in docs/results/linking.md. DIR holds linking/.",
  flags: {
    models: { value: "A,B", help: "Names or folders (default: fast,open)" },
    cache: { value: "DIR", help: "Keep the models' entities here, for the next run" },
    fit: { help: "Print the weights of places that fit the first model" },
    "fit-links": {
      help: "Fit and write the weights of people and organisations. Reads DIR/knowledge",
    },
  },
  examples: [{ command: "deno task score:entities data", does: "Score both bundled models" }],
  async run(args) {
    const [folder] = args.positionals, cache = args.string("cache");
    if (!folder) throw new UsageError("name the folder that holds linking/");
    const models = args.list("models") ?? ["fast", "open"], columns: Row[][] = [];
    await using taggers = new AsyncDisposableStack();
    const readers: Read[] = [];
    for (const model of models) {
      const tagger = taggers.use(await loadTagger({ model, workers: 1, link: false }));
      readers.push((set) => {
        report(`${model}: ${set}`);
        return readArticles(
          join(userPath(folder), `${set}.jsonl.gz`),
          tagger,
          cache && userPath(cache),
        );
      });
    }
    if (args.switch("fit-links")) await fitLinkWeights(userPath(folder), readers);
    if (args.switch("fit")) await printFitted(readers[0]);
    if (args.switch("fit-links") || args.switch("fit")) return 0;
    for (const read of readers) columns.push(await score(read));
    console.log(`| | ${models.map((model) => `\`${model}\``).join(" | ")} |`);
    console.log(`|---|${"--:|".repeat(models.length)}`);
    columns[0].forEach(([label], i) => {
      console.log(`| ${label} | ${columns.map((rows) => rows[i]?.[1]).join(" | ")} |`);
    });
    return 0;
  },
});
