// Packs vectors. Arguments: a JSON file of { words } or of { pieces, classes }, their float32 rows,
// and the output.

import { VectorPacker } from "../../src/model/vectors.ts";

const [namesFile, rowsFile, out] = Deno.args;
const { pieces, words = pieces, classes = [] } = JSON.parse(await Deno.readTextFile(namesFile));
const rows = new Float32Array((await Deno.readFile(rowsFile)).buffer);
const dims = rows.length / words.length;
const packer = new VectorPacker(dims, pieces ? "pieces" : "words");
words.forEach((word: string, i: number) =>
  packer.add(word, rows.subarray(i * dims, (i + 1) * dims))
);
for (const [word, row] of classes) packer.classify(word, row);
await Deno.writeFile(out, packer.finish());
