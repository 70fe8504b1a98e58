// Lends make.py docl's own readers, tokenisers and word features, so that a model trains on exactly
// what it will be given. Prints one JSON value a line.
//
//   labelled TOKENISER FILE   each document's sentences, with their mentions
//   raw TOKENISER FILE        for { texts, language }: each text's sentences, with their offsets
//   features VECTORS FILE     for { characters, forms }: each form's key, vector rows from 1, casing
//                             and characters

import { casingOf, Features, wordKey } from "../../src/labelling/features.ts";
import { languageData } from "../../src/lang/languages.ts";
import { readModel } from "../../src/model/folder.ts";
import { WordVectors } from "../../src/model/vectors.ts";
import { tokenise, type Tokeniser } from "../../src/text/tokenisers.ts";
import { readCorpus } from "../../src/training/corpora/read.ts";

const [mode, name, file] = Deno.args;
const print = (value: unknown) => console.log(JSON.stringify(value));

if (mode === "labelled") {
  (await readCorpus(file, { tokeniser: name as Tokeniser })).forEach(print);
} else if (mode === "raw") {
  const { texts, language } = JSON.parse(await Deno.readTextFile(file));
  for (const text of texts) {
    print(
      tokenise(text, name as Tokeniser, languageData(language).splitting).map((tokens) => ({
        forms: tokens.map(({ form }) => form),
        starts: tokens.map(({ start }) => start),
        ends: tokens.map(({ end }) => end),
      })),
    );
  }
} else {
  const { characters, forms } = JSON.parse(await Deno.readTextFile(file));
  const { manifest } = await readModel("fast");
  const vectors = new WordVectors(await Deno.readFile(name));
  const features = new Features({ ...manifest, characters }, vectors);
  print(forms.map((form: string) => {
    const spelling: number[] = [];
    features.spell(form, spelling, 0);
    const rows = features.vectorRows(form).map((row) => row + 1);
    return [wordKey(form), rows, casingOf(form), spelling];
  }));
}
