import assert from "node:assert/strict";
import { typeTable, typeWarnings } from "../../src/cli/type_scores.ts";
import { Random } from "../../src/random.ts";
import { withBaseLabels } from "../../src/training/base_labels.ts";
import { readCorpus } from "../../src/training/corpora/read.ts";
import { typesOf } from "../../src/training/corpus.ts";
import { holdOut } from "../../src/training/dev_text.ts";
import { fineTuningDefaults, oversampled } from "../../src/training/schedule.ts";
import { COMPACT, recipeWith } from "../../src/training/recipe.ts";
import { scoreOf } from "../../src/training/score.ts";
import { docl, parseLines, ROOT } from "../cli/run.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";

const sentence = (...mentions) => ({ forms: Array(20).fill("a"), mentions });
const mention = (start, end, type) => ({ start, end, type });

describe("fine-tuning's parts", () => {
  it("read little text more often, rehearse unless a corpus has every type, and leave a reset stage alone", () => {
    const tuned = (sentences, baseTypes, recipe = COMPACT) =>
      recipeWith(
        recipe,
        fineTuningDefaults(
          [Array(sentences).fill(sentence(mention(0, 1, "PER")))],
          recipe,
          baseTypes,
        ),
      );
    const [small, large, whole] = [
      tuned(50, ["PER"]),
      tuned(20_000, ["PER", "LOC"]),
      tuned(20_000, ["PER"]),
    ].map(({ draft }) => draft);
    assert.ok(small.epochs > large.epochs && small.passes > 1 && large.passes === 1);
    assert.deepEqual([small, large, whole].map(({ rehearsal }) => rehearsal > 0), [
      true,
      true,
      false,
    ]);
    const reset = recipeWith(COMPACT, { refine: { reset: true } });
    assert.deepEqual(tuned(100, ["PER"], reset).refine, reset.refine);
  });

  it("hold out a dev set that has entities, and lose no sentence", async () => {
    await fc.assert(
      fc.property(
        fc.array(fc.array(fc.boolean(), { minLength: 1, maxLength: 30 }), { minLength: 10 }),
        (marks) => {
          const text = marks.map((each) =>
            each.map((isNamed) => isNamed ? sentence(mention(0, 1, "A")) : sentence())
          );
          const { train, dev } = holdOut(text),
            named = (part) => part.filter((each) => typesOf([each]).length > 0).length;
          assert.equal(new Set([...train, ...dev].flat()).size, text.flat().length);
          assert.equal(train.length + dev.length, text.length);
          if (named(text) > 1) assert.ok(named(train) > 0 && named(dev) > 0);
        },
      ),
    );
    const { train, dev } = holdOut([
      Array.from({ length: 50 }, () => sentence(mention(0, 1, "A"))),
    ]);
    assert.deepEqual([train.flat().length, dev.flat().length], [40, 10]);
  });

  it("repeat the sentences of a rare new type, and no others", () => {
    const [rare, plain] = [sentence(mention(0, 1, "CROP")), sentence(mention(0, 1, "PER"))];
    const sentences = [rare, ...Array(9).fill(plain)];
    const count = (share, wanted) =>
      oversampled(sentences, ["CROP"], share).filter((one) => one === wanted).length;
    assert.deepEqual([count(0, rare), count(0.25, rare), count(0.25, plain)], [1, 4, 9]);
  });

  it("add the base's labels only for the types asked, and never over the user's", () => {
    const found = [mention(0, 1, "PER"), mention(2, 4, "PER"), mention(7, 8, "LOC")];
    const [[{ mentions }]] = withBaseLabels([[sentence(mention(3, 5, "CROP"))]], [[
      sentence(...found),
    ]], [
      "PER",
    ]);
    assert.deepEqual(mentions, [mention(0, 1, "PER"), mention(3, 5, "CROP")]);
  });

  it("warn of a type that was not learnt, cannot be checked or was lost", () => {
    const report = (type, gold, correct, baseF1) => (
      { type, examples: 50, dev: scoreOf({ gold, found: correct, correct }), baseF1 }
    );
    const types = [
      report("PER", 30, 29, 97),
      report("LOC", 30, 10, 95),
      report("CROP", 12, 10),
      report("LAW", 12, 0),
      report("SHIP", 0, 0),
    ];
    const warnings = typeWarnings(types);
    assert.equal(warnings.length, 3);
    assert.match(warnings[0], /LOC fell from F1 95 to 50/);
    assert.match(warnings[1], /LAW was not learnt: 0 of its 12/);
    assert.match(warnings[2], /dev text has no SHIP/);
    assert.match(typeTable(types)[3], /^CROP +50 +12 +100.00 +83.33 +90.91 +-$/);
  });
});

// Model-written. The held-out articles have crops, people and places of their own.
const TEMPLATES = [
  "Farmers in $LOC planted more $CROP this year, $PER said.",
  "The price of $CROP fell again on Monday.",
  "$PER told reporters that the $CROP harvest would be late.",
  "Drought has ruined fields of $CROP across $LOC.",
  "Exports of $CROP from $LOC have doubled.",
  "The price of fuel rose, and $PER flew to $LOC for talks.",
  "Rain closed the main road to $LOC on Friday.",
  "Officials expect a report on the harvest next week.",
];
const SEEN = {
  CROP: "wheat,barley,rice,maize,cotton,soybeans,oats,potatoes",
  PER: "Maria Lopez,John Carter,Anna Schmidt,David Chen",
  LOC: "Kenya,Brazil,Spain,India,Canada",
};
const UNSEEN = {
  CROP: "sorghum,millet,rye,cassava,wheat",
  PER: "Peter Novak,Laura Rossi,James Walker",
  LOC: "Peru,Poland,Vietnam,Egypt",
};

function articles(count, names, labelled) {
  const random = new Random(count);
  return Array.from({ length: count }, () => {
    let text = "";
    const entities = [];
    for (const template of random.shuffle([...TEMPLATES]).slice(0, 5)) {
      for (const [i, piece] of `${template} `.split(/\$([A-Z]+)/).entries()) {
        const start = text.length;
        text += i % 2 === 0 ? piece : random.pick(names[piece].split(","));
        if (labelled.includes(piece)) entities.push({ start, end: text.length, type: piece });
      }
    }
    return JSON.stringify({ text, entities });
  }).join("\n");
}

describe("train --base with a bundled model", () => {
  const scratch = useScratch();
  const run = (line) => docl(line.split(" "), { cwd: scratch.folder });

  // A quarter of the default's epochs, to keep the test short.
  it("learns a new type from 15 articles that label nothing else, and keeps the old ones", async () => {
    scratch.write("ours.jsonl", articles(15, SEEN, ["CROP"]));
    const { code, stderr } = await run(
      "train ours.jsonl --base open --out ours --set draft.epochs=2,draft.passes=8,refine.epochs=1",
    );
    assert.equal(code, 0, stderr);
    assert.match(stderr, /With no --dev, 15 of 75 sentences are held out/);
    assert.match(stderr, /labels no CARDINAL, .* so the base model's own labels stand in/);
    assert.match(
      stderr,
      /less [1-9]\d* sentences that may have a new type/,
      "the sample has wheat",
    );
    assert.match(stderr, /^CROP +\d+ +\d+( +[\d.]+){3} +-$/m);
    assert.ok(+/agree with the base at F1 ([\d.]+)/.exec(stderr)[1] > 93, stderr);
    assert.ok(+/finds ([\d.]+) CROP/.exec(stderr)[1] < 1, stderr);
    assert.doesNotMatch(stderr, /warning/);

    const test = articles(20, UNSEEN, ["CROP", "PER", "LOC"]);
    scratch.write("test.jsonl", test.replaceAll('"PER"', '"PERSON"').replaceAll('"LOC"', '"GPE"'));
    const { byType } =
      JSON.parse((await run("eval test.jsonl --model ours --json")).stdout).refined;
    for (const type of ["CROP", "PERSON", "GPE"]) {
      assert.ok(byType[type].f1 > 85, `${type} ${byType[type].f1}`);
    }
    const [ours, base] = [`${scratch.folder}/ours`, `${ROOT}/models/open`]
      .map((folder) => JSON.parse(Deno.readTextFileSync(`${folder}/model.json`)));
    assert.deepEqual([ours.threshold, ours.languages], [base.threshold, ["en"]]);
    assert.equal(ours.screen.weights.length, base.screen.weights.length);
    assert.notDeepEqual(ours.screen.weights, base.screen.weights);
  });
});

describe("suggest", () => {
  const scratch = useScratch();
  const run = (line) =>
    docl(`suggest news.jsonl --model open ${line}`.split(" "), { cwd: scratch.folder });
  const UNSURE = "😀 Crowds at Zorbex cheered when Maria Santos met Tarvo Quill and Vexa.";
  const PLAIN = "The rain fell all day and the roads were closed.";
  const write = () =>
    scratch.write(
      "news.jsonl",
      [`${PLAIN} ${PLAIN}`, `${PLAIN}\n\n${UNSURE}`, UNSURE]
        .map((text) => JSON.stringify({ text })).join("\n"),
    );

  it("puts first what the model is unsure of, once, with guesses that train reads back", async () => {
    write();
    const lines = parseLines((await run("--type person --format doccano")).stdout);
    assert.deepEqual(lines.map(({ text }) => text), [UNSURE, PLAIN]);
    const guesses = lines[0].label.map(([start, end]) => UNSURE.slice(start, end));
    assert.ok(guesses.includes("Maria Santos"), guesses);

    const tasks = JSON.parse((await run("--type PERSON --count 1")).stdout);
    const done = tasks.map(({ data, predictions }) => ({ data, annotations: predictions }));
    for (const text of [JSON.stringify(done), JSON.stringify(lines[0])]) {
      const [[{ forms, mentions }]] = await readCorpus(scratch.write("done.json", text), {
        tokeniser: "feed",
      });
      assert.deepEqual(
        mentions.map(({ start, end }) => forms.slice(start, end).join(" ")),
        guesses,
      );
    }
    const next = parseLines((await run("--type PERSON --format doccano --skip done.json")).stdout);
    assert.deepEqual(next.map(({ text }) => text), [PLAIN]);
  });

  it("says how to start on a type that the model lacks", async () => {
    write();
    const { code, stderr } = await run("--type SHIP");
    assert.equal(code, 2);
    assert.match(stderr, /has no type SHIP .* Label a dozen sentences/);
  });
});
