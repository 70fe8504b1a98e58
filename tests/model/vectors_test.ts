import assert from "node:assert/strict";
import { Features } from "../../src/labelling/features.ts";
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
          vectors.unpack(vectors.rowOf(word), unpacked, 0);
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
