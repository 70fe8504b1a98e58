// Packs the n-grams of eld's smallest table into src/text/detector.

import { hashOf, SPACE } from "../src/text/detector/ngrams.ts";

const ELD = "npm:eld@2.1.1";
const FOLDER = new URL("../src/text/detector/", import.meta.url);

interface Data {
  ngramsData: { languages: Record<number, string>; ngrams: Record<string, Record<number, number>> };
  /** The character that stands for each byte. */
  dictionary: string[];
  avgScore: Record<string, number>;
}

/** The package does not export its data, so its files are imported by their paths. */
async function readData(): Promise<Data> {
  await import(`${ELD}/extrasmall`);
  const entry = import.meta.resolve(`${ELD}/extrasmall`);
  const files = ["ngrams/extrasmall", "dictionary", "avgScore"];
  const modules = files.map((name) => import(new URL(`../${name}.js`, entry).href));
  return Object.assign({}, ...await Promise.all(modules));
}

if (import.meta.main) {
  const { ngramsData: { languages, ngrams }, dictionary, avgScore } = await readData();
  const rows = Object.entries(ngrams).flatMap(([ngram, scores]) => {
    const bytes = Array.from(ngram, (sign) => sign === " " ? SPACE : dictionary.indexOf(sign));
    const hash = hashOf(bytes, 0, bytes.length);
    return Object.entries(scores)
      .map(([language, score]) => ({ hash, score, language: +language }));
  }).sort((a, b) => a.hash - b.hash);
  if (rows.some(({ score }) => score > 255)) throw new Error("a score does not fit a byte");
  const columns = [
    Int32Array.from(rows, ({ hash }) => hash),
    Uint8Array.from(rows, ({ score }) => score),
    Uint8Array.from(rows, ({ language }) => language),
  ];
  await Deno.writeFile(new URL("ngrams.bin", FOLDER), await new Blob(columns).bytes());
  const about = {
    source: `${ELD} (Apache 2.0, Nito T.M.)`,
    languages: Object.fromEntries(Object.values(languages).map((code) => [code, avgScore[code]])),
  };
  await Deno.writeTextFile(
    new URL("languages.json", FOLDER),
    `${JSON.stringify(about, null, 2)}\n`,
  );
  console.log(`Packed ${rows.length} scores`);
}
