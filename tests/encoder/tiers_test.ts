import assert from "node:assert/strict";
import { join } from "node:path";
import { DocumentError, kafka, loadTagger, runPipeline } from "../../mod.ts";
import { silentLogger } from "../../src/log.ts";
import { encodeSafetensors } from "../../src/model/safetensors.ts";
import { readTiers } from "../../src/tagger/tiers.ts";
import { recipeWith } from "../../src/training/recipe.ts";
import { labelWithTeacher } from "../../src/training/teacher.ts";
import { docl } from "../cli/run.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";
import { useCache, writeTinyEncoder } from "../support/tiny_encoder.ts";
import { asColumns, memoryTask, TINY } from "../support/tiny_model.ts";
import { newsTopics } from "../support/topics.ts";

const TRAIN = memoryTask(1, 80), DEV = memoryTask(2, 20);
const TEXTS = ["minister Xabo spoke", "in Xkilo today", "and Xkilo again", "and Xabo again"];

describe("models over contextual features", () => {
  const scratch = useScratch();
  const path = (name) => join(scratch.folder, name);
  const run = (line) => docl(line.split(" "), { cwd: scratch.folder });

  async function train(flags) {
    scratch.write("train.txt", asColumns(TRAIN));
    scratch.write("dev.txt", asColumns(DEV));
    scratch.write("recipe.json", JSON.stringify(recipeWith(TINY, { draft: { epochs: 6 } })));
    const { code, stderr } = await run(
      `train train.txt --dev dev.txt --vectors none --recipe recipe.json ${flags}`,
    );
    assert.equal(code, 0, stderr);
    return stderr;
  }

  it("train on an encoder, teach a fast model, and tag on Kafka in all three tiers", async () => {
    using _ = useCache(path("cache"));
    writeTinyEncoder(path("bert"));
    await train("--encoder bert --out slow --set encoder.variedCopies=0.2,draft.recasing=0.9");
    const [{ name: key }] = Deno.readDirSync(path("cache/features"));
    assert.ok(
      [...Deno.readDirSync(path(`cache/features/${key}`))].length > TRAIN.length + DEV.length,
    );

    scratch.write(
      "news.json",
      JSON.stringify([{ docId: "a", text: TEXTS.join("\n\n") }, { docId: "b", text: "" }]),
    );
    const log = await train("--teacher slow --unlabelled news.json --out quick");
    assert.match(log, /slow@\w+ labelled 1 documents, 12 tokens: 4 entities \(LOC, PER\)/);
    // With the teacher's features on it, the student's text would not be varied.
    const [[taught]] = await Array.fromAsync(labelWithTeacher(
      [[{ forms: TEXTS[0].split(" "), mentions: [] }]],
      await readTiers({ model: path("slow") }),
    ));
    assert.deepEqual(Object.keys(taught), ["forms", "mentions"]);

    assert.match(
      (await run("train train.txt --dev dev.txt --base slow --encoder other --out x")).stderr,
      /keeps its own encoder/,
    );

    Deno.renameSync(path("bert"), path("moved"));
    await assert.rejects(
      loadTagger({ model: path("slow") }),
      /Name the encoder's folder with --encoder-dir/,
    );
    const cascade = { model: path("quick"), escalateTo: path("slow"), encoderDir: path("moved") };
    const tiers = [
      [{ model: path("quick") }, /^quick@/, undefined],
      [{ model: path("slow"), encoderDir: path("moved") }, /^slow@/, undefined],
      [{ ...cascade, escalation: 0 }, /^quick\+slow@/, "accurate"],
      [{ ...cascade, escalation: 9 }, /^quick\+slow@/, "fast"],
    ];
    for (const [tagger, name, tier] of tiers) {
      await using topics = await newsTopics();
      await topics.send(...TEXTS.map((text, seq) => ({ docId: "a", seq, text, last: seq === 3 })));
      const { brokers, from, to, group } = topics;
      await runPipeline({
        transport: kafka({ brokers, from, to, group, drain: true }),
        tagger,
        logger: silentLogger,
      });
      const [{ model, entities }] = await topics.events();
      assert.match(model, name);
      assert.deepEqual(entities.map(({ text }) => text), ["Xabo", "Xkilo", "Xkilo", "Xabo"]);
      assert.deepEqual(entities.slice(0, 2).map((found) => [found.type, found.tier]), [[
        "PER",
        tier,
      ], ["LOC", tier]]);
    }
    await assert.rejects(loadTagger({ ...cascade, model: "fast" }), /need the same types/);
    await assert.rejects(loadTagger({ escalation: 1 }), /escalation needs a cascade/);
  });

  it("learn from features in a file what the text alone does not tell", async () => {
    const write = (name, documents) => {
      const rows = documents.flat().flatMap((
        { mentions: [{ type }] },
      ) => [[5, 0], [5, type === "PER" ? 70 : -70], [5, 0]]);
      const features = { shape: [rows.length, 2], data: Float32Array.from(rows.flat()) };
      scratch.write(
        name,
        encodeSafetensors({ arrays: new Map([["elmo", features]]), metadata: {} }),
      );
    };
    write("train.safetensors", TRAIN);
    write("dev.safetensors", DEV);
    await train("--features train.safetensors --dev-features dev.safetensors --out ours");
    const scored = await run("eval dev.txt --model ours --features dev.safetensors --json");
    // Without the features, drafts cannot pass 75 but by chance.
    assert.ok(JSON.parse(scored.stdout).drafts.f1 > 98, scored.stdout);
    assert.match((await run("eval dev.txt --model ours")).stderr, /needs --features FILE/);
    assert.match(
      (await run("eval dev.txt --model ours --features train.safetensors")).stderr,
      /train.safetensors: it has features for 960 tokens, and the text has 240/,
    );
    assert.match(
      (await run("eval dev.txt --model ours --features dev.txt")).stderr,
      /not a safetensors file/,
    );

    await using tagger = await loadTagger({ model: path("ours"), threshold: Infinity });
    const typeGiven = async (value) => {
      const text = TEXTS[2], features = Float32Array.of(5, 0, 5, value, 5, 0);
      return (await tagger.tagDocument({
        passages: [{ seq: 0, text, tokens: text.split(" "), features }],
      }))[0].type;
    };
    assert.deepEqual([await typeGiven(70), await typeGiven(-70)], ["PER", "LOC"]);
    await assert.rejects(tagger.tag(TEXTS[0]), DocumentError);
  });
});
