// Scores links, ids and salience. docs/entities.md describes the data and the measures.
//
//   deno task score:entities DIR [--model NAME] [--cache DIR] [--fit]
import { join } from "node:path";
import { parseArgs } from "node:util";
import { groupStage } from "../src/entities/groups.ts";
import { identityStage } from "../src/entities/identity.ts";
import { Linker } from "../src/entities/links.ts";
import { PLACE_WEIGHTS } from "../src/entities/place_candidates.ts";
import { StageRunner, stagesFor } from "../src/entities/stages.ts";
import { readKnowledge } from "../src/knowledge/folder.ts";
import { KnowledgeBase } from "../src/knowledge/knowledge_base.ts";
import { type Article, readArticles } from "./score_entities/corpus.ts";
import { type Linked, linkedMentions, samePairs } from "./score_entities/identity.ts";
import { climb, type Found, foundPlaces, mostPopulous, tally } from "./score_entities/places.ts";
import { crossValidate, fitSalience, inOrder, scoredGroups } from "./score_entities/salience.ts";

const { values: options, positionals: [folder] } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: { model: { type: "string" }, cache: { type: "string" }, fit: { type: "boolean" } },
});
if (!folder) throw new Error("give the folder that holds linking/ and salience/");

const knowledge = await readKnowledge(), kb = new KnowledgeBase(knowledge);
const read = (name: string) => readArticles(join(folder, `${name}.jsonl.gz`), options);
const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
const analyse = (articles: Article[], stages = stagesFor({ knowledge })) => {
  const runner = new StageRunner(stages);
  return articles.map(({ passages, entities }) => runner.run(passages, entities));
};
const half = <T>(items: T[], which: number) => items.filter((_, i) => i % 2 === which);

async function scorePlaces(name: string): Promise<void> {
  const articles = await read(`linking/${name}`), analyses = analyse(articles);
  const found = articles.map((article, i) => foundPlaces(article, analyses[i]));
  const report = (label: string, places: Found[][]) => {
    const { found, linked, right } = tally(places.flat());
    const shares = `${percent(right / found)} of ${found} right, precision ${
      percent(right / linked)
    }`;
    console.log(`${name}, ${label}: ${shares}`);
  };
  report("all", found);
  report("the half for tuning", half(found, 0));
  report("the other half", half(found, 1));
  report("most populous", found.map((places, i) => mostPopulous(places, analyses[i], kb)));
}

async function scoreIdentity(name: string): Promise<void> {
  const articles = await read(`linking/${name}`);
  const mentions = linkedMentions(articles, analyse(articles));
  const keys: Record<string, (mention: Linked) => string> = {
    "name": ({ text }) => text.toLowerCase(),
    "id": ({ group }) => group.id,
    "id, or name where there is a via": ({ group, text }) => group.via ? text : group.id,
  };
  for (const [by, keyOf] of Object.entries(keys)) {
    const { precision, recall } = samePairs(mentions, keyOf);
    console.log(`${name}, by ${by}: precision ${percent(precision)}, recall ${percent(recall)}`);
  }
  const given = mentions.filter(({ gold, group }) => /^Q\d+$/.test(gold) && group.link?.wikidata);
  const right = given.filter(({ gold, group }) => gold === group.link?.wikidata).length;
  if (given.length > 0) console.log(`${name}: ${right} of ${given.length} Wikidata ids are right`);
}

async function scoreSalience(): Promise<void> {
  const articles = await read("salience/wikinews");
  const things = analyse(articles).map((analysis, i) => scoredGroups(articles[i], analysis));
  const { pairs, share } = crossValidate(things, 10);
  console.log(
    `salience: ${percent(share)} of ${pairs} pairs in order when cross-validated, ` +
      `${percent(inOrder(things, (one) => one.salience).share)} as shipped, ` +
      `${percent(inOrder(things, (one) => -one.first).share)} by first mention`,
  );
  console.log(
    "salience, fitted weights:",
    fitSalience(things).map((weight) => weight.toFixed(3)).join(", "),
  );
}

/** On the first, third, fifth article and so on. A wrong link costs what a right one gains. */
async function fitPlaces(): Promise<void> {
  const articles = half([...await read("linking/geowebnews"), ...await read("linking/lgl")], 0);
  console.log(climb(PLACE_WEIGHTS, (weights) => {
    const analyses = analyse(articles, [
      groupStage(),
      new Linker(kb, weights).stage,
      identityStage,
    ]);
    const { linked, right } = tally(articles.flatMap((each, i) => foundPlaces(each, analyses[i])));
    return right - (linked - right);
  }, 3));
}

if (options.fit) await fitPlaces();
else {
  for (const name of ["geowebnews", "lgl"]) await scorePlaces(name);
  await scoreSalience();
  for (const name of ["reuters-128", "current-events"]) await scoreIdentity(name);
}
