import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { loadTagger } from "../../mod.ts";
import { readKnowledge } from "../../src/knowledge/folder.ts";
import { readModel } from "../../src/model/folder.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";

const FORMAT_1 = new URL("../../fixtures/formats/model-1", import.meta.url);

describe("a model folder", () => {
  const scratch = useScratch();
  function changed(file, change) {
    cpSync(FORMAT_1, scratch.folder, { recursive: true });
    scratch.write(file, change(Deno.readFileSync(join(scratch.folder, file))));
    return readModel(scratch.folder);
  }
  const withManifest = (change) =>
    changed(
      "model.json",
      (bytes) => JSON.stringify(change(JSON.parse(new TextDecoder().decode(bytes)))),
    );

  it("of format 1 still tags as it did", async () => {
    await using tagger = await loadTagger({ model: FORMAT_1 });
    const entities = await tagger.tagDocument({
      passages: ["minister Xabel spoke", "in Xolin today", "and Xolin again", "and Xabel again"]
        .map((text, seq) => ({ seq, text })),
    });
    assert.deepEqual(entities.map(({ type }) => type), ["PER", "LOC", "LOC", "PER"]);
  });

  it("is read over HTTP", async () => {
    await using server = Deno.serve(
      { hostname: "127.0.0.1", port: 0, onListen() {} },
      ({ url }) => {
        const [, folder, name] = new URL(url).pathname.split("/");
        return folder === "tiny"
          ? fetch(`${FORMAT_1}/${name}`)
          : new Response(null, { status: 404 });
      },
    );
    const root = `http://127.0.0.1:${server.addr.port}`;
    assert.equal((await readModel(`${root}/tiny`)).id, (await readModel(FORMAT_1)).id);
    await assert.rejects(readModel(`${root}/other`), /answered 404 for model.json/);
  });

  it("keeps a URL's password out of errors, as a knowledge base does", async () => {
    const refuse = () => new Response(null, { status: 401 });
    await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, refuse);
    const place = `127.0.0.1:${server.addr.port}/a`;
    for (const read of [readModel, readKnowledge]) {
      for (const user of ["ann:s3cret", "ann:s3@cret", "ann:s3/cret", "s3cret"]) {
        const error = await read(`http://${user}@${place}`).then(assert.fail, inspect);
        assert.ok(error.includes(`http://${place}`), error);
        assert.doesNotMatch(error, /s3|cret/);
      }
    }
  });

  it("opens when it names the folder in which a release kept the bundled vectors", async () => {
    cpSync(new URL("../../models/open", import.meta.url), scratch.folder, { recursive: true });
    const manifest = Deno.readTextFileSync(join(scratch.folder, "model.json"));
    scratch.write("model.json", manifest.replace('"vectors-en"', '"news-en"'));
    assert.equal((await readModel(scratch.folder)).id, (await readModel("open")).id);
  });

  it("takes the vectors of a model that is loaded, if they are the same", async () => {
    const loaded = await readModel(FORMAT_1);
    cpSync(FORMAT_1, scratch.folder, { recursive: true });
    Deno.removeSync(join(scratch.folder, "vectors.safetensors"));
    assert.equal((await readModel(scratch.folder, undefined, loaded)).vectors, loaded.vectors);
    assert.notEqual((await readModel("open", undefined, loaded)).vectors, loaded.vectors);
  });

  it("is refused with the cause when it is damaged", async () => {
    await assert.rejects(readModel(scratch.folder), /there is no model.json/);
    await assert.rejects(
      changed("weights.safetensors", (bytes) => bytes.subarray(9)),
      /weights.safetensors is damaged: it has/,
    );
    await assert.rejects(
      changed("vectors.safetensors", (bytes) => bytes.with(20, 0)),
      /vectors.safetensors is damaged: its checksum/,
    );
    await assert.rejects(
      changed("model.json", (bytes) => bytes.subarray(0, 40)),
      /model.json is not JSON/,
    );
    await assert.rejects(withManifest((old) => ({ ...old, memory: "ten" })), /wrong at "memory"/);
    await assert.rejects(
      withManifest((old) => ({ ...old, types: ["ONE"] })),
      /no "draft.output.weight" of shape/,
    );
    await assert.rejects(withManifest((old) => ({ ...old, format: 2 })), /format 2.*Upgrade docl/);
  });

  it("starts no tagger with damaged vectors, whether or not a Worker can read them", async () => {
    for (const at of [20, -1]) {
      const flip = (bytes) => bytes.with(at, ~bytes.at(at));
      await assert.rejects(changed("vectors.safetensors", flip));
      await assert.rejects(
        loadTagger({ model: scratch.folder }),
        /cannot load the model .*vectors.safetensors is damaged: its checksum/,
      );
    }
  });

  it("has another id when something that decides its results is changed", async () => {
    const { id } = await readModel(FORMAT_1);
    assert.notEqual((await withManifest((old) => ({ ...old, threshold: 0.77 }))).id, id);
    assert.notEqual((await withManifest((old) => ({ ...old, tokeniser: "chemical" }))).id, id);
    const reversed = await withManifest((old) => ({ ...old, types: old.types.toReversed() }));
    assert.notEqual(reversed.id, id);
    assert.notEqual((await withManifest((old) => ({ ...old, gate: "disagreement" }))).id, id);
    for (const field of ["characters", "frequentWords"]) {
      const changed = await withManifest((old) => ({ ...old, [field]: old[field].toReversed() }));
      assert.notEqual(changed.id, id);
    }
    assert.equal(
      (await withManifest((old) => ({ ...old, sources: [{ name: "a", licence: "b" }] }))).id,
      id,
    );
  });
});
