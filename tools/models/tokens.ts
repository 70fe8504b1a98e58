// Lends make.py docl's own readers, tokenisers and word features, so that a model trains on exactly
// what it will be given. Prints one JSON value a line.
//
//   labelled TOKENISER FILE   each document's sentences, with their mentions
//   raw TOKENISER FILE        the same for a JSON array of texts
//   features MODEL FILE       for { characters, forms }: each form's key, vector row, casing and characters

import { Features, wordKey } from "../../src/labelling/features.ts";
import { readModel } from "../../src/model/folder.ts";
import { openModel } from "../../src/model/model.ts";
import { WordVectors } from "../../src/model/vectors.ts";
import { tokenise, type Tokeniser } from "../../src/text/tokenisers.ts";
import { readCorpus } from "../../src/training/corpora/read.ts";

/** Gives a word's row, counted from 1, in the place of its vector. */
class VectorRows extends WordVectors {
  override readonly dims = 1;
  override unpack(row: number, into: Float32Array, at: number): void {
    into[at] = row + 1;
  }
}

const [mode, name, file] = Deno.args;
const print = (value: unknown) => console.log(JSON.stringify(value));

if (mode === "labelled") {
  (await readCorpus(file, { tokeniser: name as Tokeniser })).forEach(print);
} else if (mode === "raw") {
  for (const text of JSON.parse(await Deno.readTextFile(file))) {
    print(tokenise(text, name as Tokeniser).map((all) => ({ forms: all.map(({ form }) => form) })));
  }
} else {
  const { characters, forms } = JSON.parse(await Deno.readTextFile(file));
  const stored = await readModel(name), { manifest } = openModel(stored);
  const network = { ...manifest.network, characterWidths: [1] };
  const features = new Features(
    { ...manifest, network, characters },
    new VectorRows(stored.vectors),
  );
  print(forms.map((form: string) => {
    const { vectors, casings, windows1 } = features.of([form]);
    return [wordKey(form), vectors.data[0], casings.data[0], Array.from(windows1.data)];
  }));
}
