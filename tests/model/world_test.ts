import assert from "node:assert/strict";
import fixture from "../../fixtures/languages.json" with { type: "json" };
import { loadTagger } from "../../mod.ts";
import { describe, it } from "../support/bdd.ts";
import { collect } from "../support/stream.ts";

/** Model-written. Each names the same person, town, country and alliance. */
const NEWS = {
  en: "Angela Merkel said on Monday in London that Germany would ask NATO for more help this year.",
  fr: "Angela Merkel a déclaré lundi à Londres que l'Allemagne allait demander de l'aide à l'OTAN.",
  de:
    "Angela Merkel sagte am 3. Oktober in London, dass Deutschland die NATO um Hilfe bitten wird.",
  es: "Angela Merkel dijo el lunes en Londres que Alemania pedirá más ayuda a la OTAN este año.",
  pt: "Angela Merkel disse na segunda-feira em Londres que a Alemanha vai pedir mais ajuda à OTAN.",
  it: "Angela Merkel ha detto lunedì a Londra che la Germania chiederà più aiuti alla NATO.",
  nl: "Angela Merkel zei maandag in Londen dat Duitsland de NAVO dit jaar om meer hulp zal vragen.",
};
const IDS = ["wikidata:Q567", "geonames:2643743", "wikidata:Q183", "wikidata:Q7184"];
const WATCHED = ["Angela Merkel", "London", "Germany", "NATO"];

const SAMPLES = ["fr", "de", "es", "pt", "it", "nl"].flatMap((code) => fixture.samples[code]);
const whole = (texts) => texts.map((text, docId) => ({ docId, text, last: true }));
const spans = ({ entities }) => entities.map(({ type, start, end }) => `${type} ${start} ${end}`);

async function eventsOf(texts, options = {}) {
  await using tagger = await loadTagger(options);
  return (await collect(whole(texts), { tagger })).events;
}

describe("the bundled model `world`", () => {
  it("gets its languages with no option, and gives a thing one id in all seven", async () => {
    const events = await eventsOf(Object.values(NEWS), {
      watch: WATCHED.map((name) => ({ name })),
    });
    assert.deepEqual(
      events.map(({ language, model }) => [language, model.split("@")[0]]),
      Object.keys(NEWS).map((code) => [code, code === "en" ? "news-en" : "world"]),
    );
    for (const { language, groups } of events) {
      assert.deepEqual(groups.map(({ id }) => id), IDS, language);
      assert.deepEqual(groups.map(({ watched }) => watched), WATCHED, language);
    }
  });

  it("links, groups and watches a German name in any case", async () => {
    const watched = ["Deutsche Bank", "Freie Lundwerke AG", "White House"];
    const [{ groups }] = await eventsOf([
      "Der Chef der Deutschen Bank sprach mit dem Vorstand der Freien Lundwerke und einem " +
      "Vertreter des Weißen Hauses. Die Deutsche Bank wollte sich dazu nicht äußern.",
    ], { watch: watched.map((name) => ({ name })) });
    assert.deepEqual(groups.map(({ watched }) => watched), watched);
    assert.deepEqual([groups[0].name, groups[0].count], ["Deutsche Bank", 2]);
    assert.deepEqual(groups.map(({ link }) => link?.name), watched.with(1, undefined));
  });

  it("leaves an elided article out of a name", async () => {
    const [{ entities }] = await eventsOf([NEWS.fr]);
    assert.deepEqual(entities.map(({ text }) => text).slice(2), ["Allemagne", "OTAN"]);
  });

  it("gives the same entities whatever else is in the stream", async () => {
    const together = await eventsOf([NEWS.en, ...SAMPLES], { workers: 2 });
    const backwards = await eventsOf(SAMPLES.toReversed(), { workers: 1 });
    assert.ok(backwards.flatMap(spans).length >= SAMPLES.length / 2);
    assert.deepEqual(
      together.slice(1).map(({ entities }) => entities),
      backwards.toReversed().map(({ entities }) => entities),
    );
  });

  it("gives the same entities on every engine, and in TensorFlow's batches", async () => {
    const texts = [...SAMPLES, fixture.samples.de.join(" ")];
    const on = async (engine) =>
      (await eventsOf(texts, { model: "world", engine, precision: "float32" })).map(spans);
    const expected = await on("wasm");
    for (const engine of ["onnx", "tensorflow"]) {
      assert.deepEqual(await on(engine), expected, engine);
    }
  });
});
