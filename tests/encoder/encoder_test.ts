import assert from "node:assert/strict";
import { join } from "node:path";
import { Encoder } from "../../src/engines/encoder/encoder.ts";
import { prepareEncoder } from "../../src/engines/encoder/prepare.ts";
import { TokenTable } from "../../src/labelling/tokens.ts";
import { useScratch } from "../files/scratch.ts";
import { afterEach, beforeEach, describe, it } from "../support/bdd.ts";
import {
  HIDDEN,
  referenceLayers,
  useCache,
  VOCABULARY,
  writeTinyEncoder,
} from "../support/tiny_encoder.ts";
import { largestGap } from "../support/tiny_model.ts";

const SENTENCE = ["minister", "Xab", "spoke", "."];
const PIECES = "[CLS] minister X ##a ##b spoke . [SEP]".split(" ").map((piece) =>
  VOCABULARY.indexOf(piece)
);

describe("an encoder", () => {
  const scratch = useScratch();
  const folder = () => join(scratch.folder, "tiny");
  let cache;
  beforeEach(() => void (cache = useCache(join(scratch.folder, "cache"))));
  afterEach(() => {
    cache[Symbol.dispose]();
    Deno.env.delete("HF_ENDPOINT");
  });

  async function encode(documents, { precision = "float32" } = {}) {
    await using encoder = await Encoder.open(
      await prepareEncoder({ name: folder(), layers: [1, 2] }, { precision }),
    );
    return await encoder.encode(new TokenTable(documents));
  }

  /** Serves the tiny encoder as the hub serves `tests/tiny`. */
  function serveHub(change = (bytes) => bytes) {
    const asked = [];
    const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
      const file = new URL(request.url).pathname.replace("/tests/tiny/resolve/main/", "");
      const bytes = Deno.readFileSync(join(folder(), file));
      asked.push(file);
      if (request.headers.get("range") !== "bytes=0-0") return new Response(change(bytes));
      return new Response(bytes.slice(0, 1), {
        status: 206,
        headers: { "content-range": `bytes 0-0/${bytes.length}` },
      });
    });
    Deno.env.set("HF_ENDPOINT", `http://127.0.0.1:${server.addr.port}`);
    return { asked, [Symbol.asyncDispose]: () => server.shutdown() };
  }
  const fromHub = (options = {}) =>
    prepareEncoder({ name: "tests/tiny" }, { precision: "int8", retryMs: 1, ...options });

  for (const [type, firstPosition] of [["bert", 0], ["roberta", 2]]) {
    it(`gives a token the mean of its pieces over the chosen layers (${type})`, async () => {
      const layers = referenceLayers(
        writeTinyEncoder(folder(), { model_type: type }),
        PIECES,
        firstPosition,
      );
      const expected = [[1], [2, 3, 4], [5], [6]].flatMap((pieces) =>
        Array.from(
          { length: HIDDEN },
          (_, i) =>
            pieces.reduce((sum, at) => sum + layers[1][at][i] + layers[2][at][i], 0) /
            pieces.length / 2,
        )
      );
      const gapIn = async (precision) =>
        largestGap(expected, (await encode([[SENTENCE]], { precision }))[0]);
      // Features are kept in 16 bits.
      assert.ok(await gapIn("float32") < 2e-3);
      const rounded = await gapIn("int8");
      assert.ok(rounded > 2e-3 && rounded < 0.1, `the gap is ${rounded}`);
    });
  }

  it("reads a sentence's neighbours, and never another document", async () => {
    writeTinyEncoder(folder());
    const other = ["in", "Xko", "today"], [alone] = await encode([[SENTENCE]]);
    assert.deepEqual((await encode([[other], [], [SENTENCE]]))[1], alone);
    const [, beside] = await encode([[other, SENTENCE]]);
    assert.ok(largestGap(beside, alone) > 0.05);
  });

  it("gives every token features, in text far longer than a window and in any script", async () => {
    writeTinyEncoder(folder());
    const sentence = [
      ...Array(50).fill(SENTENCE).flat(),
      "x".repeat(500),
      "東京",
      "\u200b",
      "[SEP]",
    ];
    const [context] = await encode([[sentence]]);
    assert.equal(context.length, sentence.length * HIDDEN);
    for (let at = 0; at < context.length; at += HIDDEN) {
      assert.ok(Math.hypot(...context.subarray(at, at + HIDDEN)) > 1);
    }
  });

  it("is downloaded once, with progress", async () => {
    writeTinyEncoder(folder());
    await using hub = serveHub();
    const finished = [];
    const first = await fromHub({
      onDownload: (file, bytes, total) => bytes === total && finished.push(file),
    });
    assert.deepEqual(
      finished,
      ["config.json", "tokenizer.json", "model.safetensors"].map((file) => `tests/tiny/${file}`),
    );
    assert.deepEqual(first.spec.layers, [2]);
    hub.asked.length = 0;
    assert.deepEqual(await fromHub(), first);
    assert.deepEqual(hub.asked, []);
  });

  it("keeps nothing of a download that was cut short", async () => {
    writeTinyEncoder(folder());
    await using _ = serveHub((bytes) => bytes.slice(0, 2000));
    await assert.rejects(fromHub(), /model.safetensors ended after 2000 of/);
    const kept = [...Deno.readDirSync(join(scratch.folder, "cache/encoders/tests--tiny"))];
    assert.deepEqual(kept.map(({ name }) => name).sort(), ["config.json", "tokenizer.json"]);
  });

  it("keeps no download that is not the model's", async () => {
    writeTinyEncoder(folder());
    const { spec } = await prepareEncoder({ name: folder() }, { precision: "int8" });
    await using _ = serveHub((bytes) => bytes.toReversed());
    await assert.rejects(
      prepareEncoder({ ...spec, name: "tests/tiny" }, { precision: "int8" }),
      /the hub's config.json is not the file/,
    );
    assert.deepEqual([...Deno.readDirSync(join(scratch.folder, "cache/encoders/tests--tiny"))], []);
  });

  it("gives up a download that stalls, or when it is told to", async () => {
    writeTinyEncoder(folder());
    await using _ = serveHub((bytes) =>
      new ReadableStream({ start: (body) => body.enqueue(bytes.slice(0, 9)) })
    );
    await assert.rejects(fromHub({ stallMs: 500 }), /the hub sent nothing for 0.5 s/);
    const stop = new AbortController();
    await assert.rejects(
      fromHub({ signal: stop.signal, onDownload: () => stop.abort(new Error("enough")) }),
      /enough/,
    );
  });

  it("says what to download, and where to put it, when the hub is out of reach", async () => {
    await serveHub()[Symbol.asyncDispose]();
    await assert.rejects(
      fromHub(),
      /get config.json, tokenizer.json, model.safetensors from http.*tests\/tiny\/tree\/main. Put them in .*tests--tiny/,
    );
  });

  it("refuses other files than the model's, and converts again after damage to the cache", async () => {
    writeTinyEncoder(folder());
    const prepare = (spec) => prepareEncoder(spec, { precision: "int8" });
    const { spec, graphPath } = await prepare({ name: folder() }),
      graph = Deno.readFileSync(graphPath);
    Deno.truncateSync(graphPath, 100);
    await prepare(spec);
    assert.deepEqual(Deno.readFileSync(graphPath), graph);

    Deno.removeSync(graphPath);
    Deno.writeTextFileSync(join(folder(), "model.safetensors"), " ", { append: true });
    await assert.rejects(prepare(spec), /model.safetensors is damaged, or is not the file/);
    await assert.rejects(prepare({ name: folder(), layers: [4] }), /it has only 3 layers/);
    await assert.rejects(prepare({ name: scratch.folder }), /has no config.json, tokenizer.json/);
    writeTinyEncoder(folder(), { model_type: "gpt2" });
    await assert.rejects(prepare({ name: folder() }), /runs BERT and RoBERTa.*"model_type"/);
  });
});
