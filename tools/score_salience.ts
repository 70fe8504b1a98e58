// Scores and fits salience. docs/results/linking.md describes the data and the measures.
import { join } from "node:path";
import { userPath } from "../src/cli/paths.ts";
import { Doc } from "../src/entities/doc.ts";
import { runStages, stagesFor } from "../src/entities/stages.ts";
import { UsageError } from "../src/errors.ts";
import { readKnowledge } from "../src/knowledge/folder.ts";
import { loadTagger } from "../src/tagger/tagger.ts";
import { type Article, readArticles } from "./score_entities/corpus.ts";
import { labelledCompanies, readItems } from "./score_salience/companies.ts";
import { crossValidate, fit, inOrder, type Scored } from "./score_salience/regression.ts";
import { briefsOf, scoredGroups } from "./score_salience/wikinews.ts";
import { runTask } from "./task.ts";

const CUT = 0.7, FOLDS = 10;
/** Labelled companies are few beside Wikinews's things, and those named in passing fewer still. */
const COMPANY_WEIGHTS = { about: 4, passing: 6 };

const stages = stagesFor({ knowledge: await readKnowledge() });
const analyse = ({ passages, entities }: Pick<Article, "passages" | "entities">) =>
  runStages(stages, Object.assign(new Doc(passages), { entities }));
const percent = (share: number) => (100 * share).toFixed(1);
const passes = ({ salience }: Scored) => salience >= CUT;
const passing = (things: Scored[]) => `${things.filter(passes).length} of ${things.length}`;

function atCut(things: Scored[]): string {
  const high = things.filter(passes), wanted = things.filter(({ score }) => score >= 2);
  const right = wanted.filter(passes).length;
  return `${percent(right / high.length)} / ${percent(right / wanted.length)}`;
}

await runTask("score:salience", {
  usage: "DIR [options]",
  description: "Prints the scores of salience. DIR holds knowledge/, linking/ and salience/.",
  flags: {
    model: { value: "NAME", help: "A name or a folder (default: fast)" },
    cache: { value: "DIR", help: "Keep the model's entities in Wikinews here, for the next run" },
    fit: { help: "Print the weights that fit, and read no test item" },
  },
  examples: [{ command: "deno task score:salience data", does: "Score the default model" }],
  async run(args) {
    const [given] = args.positionals, cache = args.string("cache");
    if (!given) throw new UsageError("name the folder that holds the labelled sets");
    const path = (set: string) => join(userPath(given), `${set}.jsonl.gz`);
    const model = args.string("model") ?? "fast";
    await using tagger = await loadTagger({ model, workers: 1, link: false });
    const companiesIn = async (set: string) =>
      (await readItems(path(set), set, tagger))
        .flatMap((item) => labelledCompanies(item, analyse(item)));

    const wikinews = await readArticles(
      path("salience/wikinews"),
      tagger,
      cache && userPath(cache),
    );
    const scored = (article: Article) => scoredGroups(article, analyse(article));
    const articles = wikinews.map(scored),
      briefs = wikinews.map((one) => briefsOf(one).map(scored));
    const dev = (await companiesIn("knowledge/event-links")).filter((one) => one.features)
      .map((one) => ({ ...one, weight: COMPANY_WEIGHTS[one.score >= 2 ? "about" : "passing"] }));
    const fitTo = (isKept: (article: number) => boolean) =>
      fit([...articles.flatMap((all, i) => isKept(i) ? [all, ...briefs[i]].flat() : []), ...dev]);
    if (args.switch("fit")) console.log(fitTo(() => true));

    const set = args.switch("fit") ? "knowledge/event-links" : "linking/current-events";
    const companies = await companiesIn(set), about = companies.filter(({ score }) => score >= 2);
    const { pairs, share } = crossValidate(articles, FOLDS, fitTo);
    console.table({
      "wikinews: pairs in order, cross-validated": `${percent(share)} of ${pairs}`,
      "With the bundled weights": percent(inOrder(articles, ({ salience }) => salience).share),
      "By first mention": percent(inOrder(articles, ({ first }) => -first).share),
      "Precision / recall of the cut, for a score of 2 or more": atCut(articles.flat()),
      "The same in headlines and first paragraphs alone": atCut(briefs.flat(2)),
      [`${set}: companies that an item is about, which pass`]: passing(about),
      "Of those that the model finds": passing(about.filter(({ features }) => features)),
      "Companies named in passing, which pass": passing(companies.filter(({ score }) => score < 2)),
    });
    return 0;
  },
});
