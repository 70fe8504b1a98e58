import assert from "node:assert/strict";
import { createTokenizer } from "../../src/deps/huggingface.ts";
import { PieceCutter } from "../../src/engines/encoder/pieces.ts";
import { TokenTable } from "../../src/labelling/tokens.ts";
import { describe, it } from "../support/bdd.ts";

// In byte-level BPE, Ġ is a space, and Ã and © are the two bytes of é.
const VOCABULARY = ["<s>", "</s>", ..."ĠabZ.,()Ã©", "Ġa", "Ġab", "ab"];

/** Laid out as RoBERTa's file is. */
const TOKENIZER = {
  added_tokens: [],
  normalizer: null,
  pre_tokenizer: { type: "ByteLevel", add_prefix_space: false },
  post_processor: { type: "RobertaProcessing", cls: ["<s>", 0], sep: ["</s>", 1] },
  decoder: null,
  model: {
    unk_token: null,
    continuing_subword_prefix: "",
    end_of_word_suffix: "",
    vocab: Object.fromEntries(VOCABULARY.map((piece, id) => [piece, id])),
    merges: ["Ġ a", "Ġa b", "a b"],
  },
};

async function cut(...sentences: string[][]) {
  const cutter = new PieceCutter(await createTokenizer(TOKENIZER));
  const table = new TokenTable([sentences]), pieces = cutter.cut(table, table.sentences);
  const spell = (ids) => ids.map((id) => VOCABULARY[id]).join(" ");
  return {
    marks: spell([cutter.opening, cutter.closing]),
    all: spell(pieces.ids),
    tokens: pieces.sentences.flat().map(({ start, end }) => spell(pieces.ids.slice(start, end))),
  };
}

describe("word pieces, with a byte-level tokenizer", () => {
  it("space tokens as running text does", async () => {
    const { marks, tokens } = await cut(["ab", ",", "(", "ab", ")", "Zé", "."]);
    assert.equal(marks, "<s> </s>");
    assert.deepEqual(tokens, ["Ġab", ",", "Ġ (", "ab", ")", "Ġ Z Ã ©", "."]);
  });

  it("mark the end of a sentence that has no full stop", async () => {
    assert.equal((await cut(["ab"], ["a", "."], ["ab"])).all, "Ġab </s> Ġa . Ġab </s>");
  });

  it("keep a very long word within a window", async () => {
    const { tokens } = await cut(["Z".repeat(250), "."]);
    assert.deepEqual(tokens.map((pieces) => pieces.split(" ").length), [16, 1]);
  });
});
