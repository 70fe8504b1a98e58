import assert from "node:assert/strict";
import { Doc } from "../../src/entities/doc.ts";
import { Analyser } from "../../src/tagger/analyser.ts";
import { describe, it } from "../support/bdd.ts";
import { marked } from "../support/entities.ts";
import { bundled } from "../entities/support.ts";

/** An analyser whose model finds what is marked, and a log of the texts that the model read. */
function analyserWith(settings = {}) {
  const marks = new Map(), read = [];
  const passage = (source, seq) => {
    const { passage, entities } = marked(source, { seq });
    marks.set(passage.text, entities);
    return passage;
  };
  const spans = (sentences) =>
    sentences.flatMap(({ passage: { text }, tokens, isWanted }, sentence) => {
      if (!isWanted) return [];
      read.push(text);
      return marks.get(text).map(({ start, end, type }) => ({
        sentence,
        type,
        start: tokens.findIndex((token) => token.start === start),
        end: tokens.findIndex((token) => token.end === end) + 1,
        weakest: 0.9,
        weakestDraft: 0.9,
        uncertainty: 0,
      }));
    });
  const usual = { tokeniser: "news", calibration: [0, 0, 0], knowledge: bundled };
  const analyser = new Analyser({ spans, settings: { memory: 10 } }, { ...usual, ...settings });
  const analyse = async (earlier, own) =>
    (await analyser.analyse([
      new Doc([passage(own, earlier.length)], { earlier: earlier.map(passage) }),
    ]))[0];
  return { analyse, read };
}

describe("Analyser", () => {
  it("gives a later part the ids of the earlier ones, and only its own mentions", async () => {
    const { analyse, read } = analyserWith();
    const opening =
      "[Mara Okafor|PER] of the [Port Authority of Lima|ORG] is in [London|LOC], [Ky.|LOC]";
    const ids = (await analyse([], opening)).groups.map(({ id }) => id);
    const later = "[London|LOC] thanks [Okafor|PER] and the [PAL|ORG].";
    const { entities, groups } = await analyse([opening], later);
    assert.deepEqual(entities.map(({ seq }) => seq), [1, 1, 1]);
    assert.deepEqual(groups.map(({ id, name, mentions }) => [id, name, mentions]), [
      [ids[2], "London", [0]],
      [ids[0], "Mara Okafor", [1]],
      [ids[1], "Port Authority of Lima", [2]],
    ]);
    read.length = 0;
    assert.deepEqual((await analyse([opening], later)).groups, groups);
    assert.equal(read.length, 1);
  });

  it("links by entities of the types that are left out", async () => {
    const text = "[Zorb|ORG] left [Peru|LOC] for [Zorb Cola|ORG].";
    const all = await analyserWith().analyse([], text);
    const { entities, groups } = await analyserWith({ types: ["LOC"] }).analyse([], text);
    assert.deepEqual(entities, [all.entities[1]]);
    assert.deepEqual(groups, [{ ...all.groups[1], first: 0, mentions: [0] }]);
  });
});
