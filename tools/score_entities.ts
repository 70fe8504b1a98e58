// Scores links, ids and salience. docs/entities.md describes the data and the measures.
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
import { type Article, readArticles } from "./score_entities/corpus.ts";
import { type Linked, linkedMentions, samePairs } from "./score_entities/identity.ts";
import { climb, type Found, foundPlaces, mostPopulous, tally } from "./score_entities/places.ts";
import { crossValidate, fitSalience, inOrder, scoredGroups } from "./score_entities/salience.ts";
import { runTask } from "./task.ts";

/** A measure's label and its value. */
type Row = [string, string];
type Read = (set: string) => Promise<Article[]>;

const PLACE_SETS = ["geowebnews", "lgl"], LINK_SETS = ["reuters-128", "current-events"];
const FOLDS = 10;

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
    return `${percent(right / found)} at ${percent(right / linked)}`;
  };
  return [
    [
      `\`${set}\`: places found`,
      `${all.flat().length} of ${articles.flatMap(({ gold }) => gold).length}`,
    ],
    ["Resolved right, at a precision", shares(all)],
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
  const rows: Row[] = [
    [`\`${set}\`: precision / recall of pairs, by \`id\``, pairs(({ group }) => group.id)],
    [
      "By `id`, but by name with a `via`",
      pairs(({ group, text }) => group.via ? text.toLowerCase() : group.id),
    ],
    ["By name", pairs(({ text }) => text.toLowerCase())],
  ];
  const given = mentions.filter(({ gold, group }) => /^Q\d+$/.test(gold) && group.link?.wikidata);
  const right = given.filter(({ gold, group }) => gold === group.link?.wikidata).length;
  if (given.length === 0) return rows;
  return [...rows, [
    "Wikidata ids that are right",
    `${percent(right / given.length)} of ${given.length}`,
  ]];
}

function salienceOf(articles: Article[]) {
  return analyse(articles).map((analysis, i) => scoredGroups(articles[i], analysis));
}

function scoreSalience(articles: Article[]): Row[] {
  const groups = salienceOf(articles), { pairs, share } = crossValidate(groups, FOLDS);
  const all = groups.flat(), high = all.filter(({ salience }) => salience >= 0.7);
  const right = high.filter(({ score }) => score >= 2).length;
  return [
    ["`wikinews`: pairs in order of salience, cross-validated", `${percent(share)} of ${pairs}`],
    ["With the bundled weights", percent(inOrder(groups, ({ salience }) => salience).share)],
    ["By first mention", percent(inOrder(groups, ({ first }) => -first).share)],
    [
      "Precision / recall of 0.7 or more, for a score of 2 or more",
      `${percent(right / high.length)} / ${
        percent(right / all.filter(({ score }) => score >= 2).length)
      }`,
    ],
  ];
}

async function score(read: Read): Promise<Row[]> {
  const rows = [];
  for (const set of PLACE_SETS) rows.push(...scorePlaces(set, await read(`linking/${set}`)));
  for (const set of LINK_SETS) rows.push(...scoreIdentity(set, await read(`linking/${set}`)));
  return [...rows, ...scoreSalience(await read("salience/wikinews"))];
}

/** For places, a wrong link costs what a right one gains. */
async function printFitted(read: Read): Promise<void> {
  const weights = fitSalience(salienceOf(await read("salience/wikinews")));
  console.log(`SALIENCE_WEIGHTS: [${weights.map((weight) => weight.toFixed(3)).join(", ")}]`);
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

await runTask("score:entities", {
  usage: "DIR [options]",
  description: "Prints the table of scores in docs/entities.md. DIR holds linking/ and salience/.",
  flags: {
    models: { value: "A,B", help: "Names or folders (default: fast,open)" },
    cache: { value: "DIR", help: "Keep the models' entities here, for the next run" },
    fit: { help: "Print the weights of salience and of places that fit the first model" },
  },
  examples: [{ command: "deno task score:entities data", does: "Score both bundled models" }],
  async run(args) {
    const [folder] = args.positionals, cache = args.string("cache");
    if (!folder) throw new UsageError("name the folder that holds linking/ and salience/");
    const models = args.list("models") ?? ["fast", "open"], columns: Row[][] = [];
    for (const model of models) {
      await using tagger = await loadTagger({ model, workers: 1, link: false });
      const read: Read = (set) => {
        report(`${model}: ${set}`);
        return readArticles(
          join(userPath(folder), `${set}.jsonl.gz`),
          tagger,
          cache && userPath(cache),
        );
      };
      if (args.switch("fit")) {
        await printFitted(read);
        return 0;
      }
      columns.push(await score(read));
    }
    console.log(`| | ${models.map((model) => `\`${model}\``).join(" | ")} |`);
    console.log(`|---|${"--:|".repeat(models.length)}`);
    columns[0].forEach(([label], i) => {
      console.log(`| ${label} | ${columns.map((rows) => rows[i]?.[1]).join(" | ")} |`);
    });
    return 0;
  },
});
