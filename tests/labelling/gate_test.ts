import assert from "node:assert/strict";
import { disputedTokens } from "../../src/labelling/gate.ts";
import { Memory } from "../../src/labelling/memory.ts";
import { TokenTable } from "../../src/labelling/tokens.ts";
import { Labels } from "../../src/network/labels.ts";
import { floats } from "../../src/network/ndarray.ts";
import { describe, it } from "../support/bdd.ts";

const LABELS = new Labels(["LOC", "PER"]);
const NAMES = Array.from({ length: LABELS.count }, (_, label) => LABELS.nameOf(label));

/** Documents are written as `form/label form/label`. */
function disputed(documents: string[], memory = 10): number[] {
  const tokens = documents.map((text) => text.split(" ").map((token) => token.split("/")));
  const table = new TokenTable(tokens.map((document) => [document.map(([form]) => form)]));
  const probabilities = floats(table.length, LABELS.count);
  tokens.flat().forEach(([, label], token) =>
    probabilities.data[token * LABELS.count + NAMES.indexOf(label)] = 1
  );
  return [...disputedTokens({ probabilities, memory: new Memory(table, memory, 0) })];
}

describe("the disagreement gate", () => {
  it("opens where a word has two types, on both sides", () => {
    assert.deepEqual(disputed(["Ana/B-PER Faro/E-PER met/O FARO/S-LOC faro/O"]), [1, 3]);
  });

  it("ignores O, the place in a name, and other documents", () => {
    assert.deepEqual(disputed(["Faro/E-PER Faro/S-PER faro/O", "Faro/S-LOC"]), []);
  });

  it("looks only at the occurrences that a token reads", () => {
    assert.deepEqual(disputed(["Faro/S-PER Faro/S-PER Faro/S-LOC"], 1), [2]);
  });
});
