import assert from "node:assert/strict";
import { typeTable, typeWarnings } from "../../src/cli/type_scores.ts";
import { Random } from "../../src/random.ts";
import { withBaseLabels } from "../../src/training/base_labels.ts";
import { fineTuningDefaults, oversampled } from "../../src/training/fine_tuning.ts";
import { COMPACT, recipeWith } from "../../src/training/recipe.ts";
import { scoreOf } from "../../src/training/score.ts";
import { docl } from "../cli/run.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";

const sentence = (...mentions) => ({ forms: Array(20).fill("a"), mentions });
const mention = (start, end, type) => ({ start, end, type });

describe("fine-tuning's parts", () => {
  it("give little text more epochs and smaller batches, and leave a reset stage alone", () => {
    const tuned = (sentences, recipe = COMPACT) =>
      recipeWith(recipe, fineTuningDefaults([Array(sentences).fill(sentence())], recipe));
    const [small, large] = [tuned(100).draft, tuned(20_000).draft];
    assert.ok(small.epochs > large.epochs && small.batchTokens < large.batchTokens);
    const reset = recipeWith(COMPACT, { refine: { reset: true } });
    assert.deepEqual(tuned(100, reset).refine, reset.refine);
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
    const [[{ mentions }]] = withBaseLabels([[sentence(mention(3, 5, "CROP"))]], [[found]], [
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

  /** Fine-tunes on crops alone. Gives what training said, and the scores on unseen names. */
  async function tuned(base) {
    scratch.write("ours.jsonl", articles(15, SEEN, ["CROP"]));
    scratch.write("dev.jsonl", articles(5, SEEN, ["CROP"]));
    const { code, stderr } = await run(
      `train ours.jsonl --dev dev.jsonl --base ${base} --out from-${base}`,
    );
    assert.equal(code, 0, stderr);
    assert.match(stderr, /^CROP +\d+ +\d+( +[\d.]+){3} +-$/m);
    const { refined } = JSON.parse(
      (await run(`eval test.jsonl --model from-${base} --json`)).stdout,
    );
    return { stderr, byType: refined.byType };
  }

  it("learns a new type from 15 articles that label nothing else, and keeps the old ones", async () => {
    scratch.write("test.jsonl", articles(20, UNSEEN, ["CROP", "PER", "LOC"]));
    const { stderr, byType } = await tuned("fast");
    assert.match(stderr, /labels no LOC, MISC, ORG, PER, so the base model's own labels stand in/);
    assert.doesNotMatch(stderr, /warning/);
    for (const type of ["CROP", "PER", "LOC"]) {
      assert.ok(byType[type].f1 > 85, `${type} ${byType[type].f1}`);
    }
  });

  it("does so from `open` too, whose word vectors are in another folder", async () => {
    const test = articles(20, UNSEEN, ["CROP", "PER", "LOC"]);
    scratch.write("test.jsonl", test.replaceAll('"PER"', '"PERSON"').replaceAll('"LOC"', '"GPE"'));
    const { byType } = await tuned("open");
    for (const type of ["CROP", "PERSON", "GPE"]) {
      assert.ok(byType[type].f1 > 85, `${type} ${byType[type].f1}`);
    }
  });
});
