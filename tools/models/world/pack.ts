// Packs word pieces' vectors. Arguments: a JSON file of { pieces, classes }, the pieces'
// float32 rows, and the output.

import { VectorPacker } from "../../../src/model/vectors.ts";

const [piecesFile, rowsFile, out] = Deno.args;
const { pieces, classes }: { pieces: string[]; classes: [string, number][] } = JSON.parse(
  await Deno.readTextFile(piecesFile),
);
const rows = new Float32Array((await Deno.readFile(rowsFile)).buffer);
const dims = rows.length / pieces.length, packer = new VectorPacker(dims, "pieces");
pieces.forEach((piece, i) => packer.add(piece, rows.subarray(i * dims, (i + 1) * dims)));
for (const [word, row] of classes) packer.classify(word, row);
await Deno.writeFile(out, packer.finish());
