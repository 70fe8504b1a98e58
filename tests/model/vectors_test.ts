import assert from "node:assert/strict";
import { Features } from "../../src/labelling/features.ts";
import { MAX_PIECES } from "../../src/model/pieces.ts";
import { VectorPacker, WordVectors } from "../../src/model/vectors.ts";
import { Random } from "../../src/random.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";
import { randomModel, randomValues } from "../support/tiny_model.ts";

describe("WordVectors", () => {
  it("finds each word that was packed, with its direction, and no other word", async () => {
    const word = fc.string({ unit: "grapheme", minLength: 1, maxLength: 5 });
    await fc.assert(
      fc.property(fc.uniqueArray(word, { minLength: 1 }), fc.nat(), ([absent, ...words], seed) => {
        const random = new Random(seed), packer = new VectorPacker(51);
        const originals = words.map(() => randomValues(random, 51, 30));
        words.forEach((word, i) => packer.add(word, originals[i]));
        const vectors = new WordVectors(packer.finish());
        assert.equal(vectors.rowOf(absent), -1);
        words.forEach((word, i) => {
          const unpacked = new Float32Array(51);
          vectors.unpack([vectors.rowOf(word)], unpacked, 0);
          const dot = unpacked.reduce((sum, value, j) => sum + value * originals[i][j], 0);
          assert.ok(dot / Math.hypot(...unpacked) / Math.hypot(...originals[i]) > 0.99);
          assert.ok(Math.abs(Math.hypot(...unpacked) / Math.sqrt(51) - 1) < 0.05);
        });
      }),
    );
  });
});

describe("Features", () => {
  const { manifest, vectors } = randomModel();
  const features = new Features(manifest, vectors);
  const vectorOf = (form) => [...features.of([form]).vectors.data];

  it("falls back on another casing, no accents, and a compound's name", () => {
    for (const form of ["LISBON", "lisbon", "Lísbon", "Lisbon-based", "anti-Lisbon"]) {
      assert.deepEqual(vectorOf(form), vectorOf("Lisbon"), form);
    }
    assert.notDeepEqual(vectorOf("okafor"), vectorOf("Okafor"));
    for (const form of ["Porto", "--", "x".repeat(300)]) {
      assert.deepEqual(vectorOf(form), [0, 0, 0, 0, 0]);
    }
  });

  it("pads a short word only with windows that it has", () => {
    const windows = (forms) => {
      const { shape: [, positions], data } = features.of(forms).windows3;
      return new Set(
        Array.from({ length: positions }, (_, i) => String(data.subarray(3 * i, 3 * i + 3))),
      );
    };
    assert.deepEqual(windows(["to", "extraordinarily"]), windows(["to"]));
  });
});

describe("Features over word pieces", () => {
  const PIECES = "Madrid Dort ##mund ##m ##er ##a Saint - Denis S ##N ##C ##F a ayer".split(" ");
  const random = new Random(1), packer = new VectorPacker(5, "pieces");
  for (const piece of PIECES) packer.add(piece, randomValues(random, 5, 1));
  packer.classify("samer", 0);
  const features = new Features(randomModel().manifest, new WordVectors(packer.finish()));
  const piecesOf = (form) => features.vectorRows(form).map((row) => PIECES[row]).join(" ");
  const vectorOf = (form) => [...features.of([form]).vectors.data];

  it("takes the longest pieces, and starts a word after a sign", () => {
    assert.equal(piecesOf("Dortmunder"), "Dort ##mund ##er");
    assert.equal(piecesOf("Saint-Denis"), "Saint - Denis");
    assert.equal(piecesOf("Dort東mund"), "Dort ##mund");
  });

  it("reads capitals as a word, unless they are short enough for an acronym", () => {
    assert.deepEqual(
      ["MADRID", "DORTMUND", "SAINT-DENIS", "SNCF", "Ayer"].map(piecesOf),
      ["Madrid", "Dort ##mund", "Saint - Denis", "S ##N ##C ##F", "ayer"],
    );
  });

  it("adds the row of a word's class, in any casing", () => {
    assert.deepEqual(["Samer", "SAMER"].map(piecesOf), Array(2).fill("S ##a ##m ##er Madrid"));
    assert.equal(piecesOf("Sam"), "S ##a ##m");
  });

  it("sums the pieces over the root of their number", () => {
    const parts = ["Saint", "-", "Denis"].map(vectorOf);
    vectorOf("Saint-Denis").forEach((value, i) => {
      assert.ok(Math.abs(value - (parts[0][i] + parts[1][i] + parts[2][i]) / Math.sqrt(3)) < 1e-5);
    });
  });

  it("overwrites what the buffer held, for any form, from a bounded number of pieces", async () => {
    const part = fc.oneof(
      fc.constantFrom(...PIECES, "a".repeat(500)),
      fc.string({ unit: "binary" }),
    );
    await fc.assert(fc.property(fc.array(part), (parts) => {
      const form = parts.join(""), buffer = new Float32Array(7).fill(NaN);
      features.vectors.unpack(features.vectorRows(form), buffer, 1);
      assert.deepEqual([...buffer], [NaN, ...vectorOf(form), NaN]);
      assert.ok(features.vectorRows(form).length <= MAX_PIECES + 1);
    }));
  });
});
