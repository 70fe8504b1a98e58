// Words that may stand in for one another, by the cosine of their vectors.

import type { Tfjs } from "../../deps/tfjs.ts";
import { casingOf } from "../../labelling/features.ts";
import type { WordVectors } from "../../model/vectors.ts";
import { inChunks } from "../corpus.ts";

/** Vector files list the commonest words first. Those are grammar, and the last are mostly noise. */
const [FIRST_ROW, LAST_ROW] = [300, 120_000];
const MAX_FORMS = 5000, FORMS_TOGETHER = 250;
const NEIGHBOURS = 12, MIN_COSINE = 0.5;
const WORD = /^\p{L}{3,}$/u;

/** For each of the first forms that has any, its nearest words of the same casing. */
export function neighboursOf(
  forms: Iterable<string>,
  vectors: WordVectors,
  tf: Tfjs,
): Map<string, string[]> {
  const asked = [...new Set(forms)]
    .filter((form) => WORD.test(form) && vectors.rowOf(form) >= FIRST_ROW).slice(0, MAX_FORMS);
  const words = Array.from(
    { length: Math.min(LAST_ROW, vectors.count) },
    (_, row) => vectors.wordOf(row),
  )
    .slice(FIRST_ROW).filter((word) => WORD.test(word));
  const matrixOf = (some: string[]) => {
    const data = new Float32Array(some.length * vectors.dims);
    some.forEach((word, i) => vectors.unpack([vectors.rowOf(word)], data, i * vectors.dims));
    return tf.tensor(data, [some.length, vectors.dims]);
  };

  const neighbours = new Map<string, string[]>(), byCasing = Map.groupBy(words, casingOf);
  for (const [casing, group] of Map.groupBy(asked, casingOf)) {
    const candidates = byCasing.get(casing) ?? [];
    if (candidates.length <= NEIGHBOURS) continue;
    const all = matrixOf(candidates);
    for (const chunk of inChunks(group, FORMS_TOGETHER)) {
      tf.tidy(() => {
        // Every vector has a root mean square of 1, so a product is the cosine times `dims`.
        const { values, indices } = tf.topk(
          tf.matMul(matrixOf(chunk), all, false, true),
          NEIGHBOURS + 1,
        );
        const products = values.dataSync(), places = indices.dataSync();
        chunk.forEach((form, i) => {
          const near = Array.from({ length: NEIGHBOURS + 1 }, (_, k) => i * (NEIGHBOURS + 1) + k)
            .filter((at) => products[at] >= MIN_COSINE * vectors.dims)
            .map((at) => candidates[places[at]]).filter((word) => word !== form);
          if (near.length > 0) neighbours.set(form, near);
        });
      });
    }
    all.dispose();
  }
  return neighbours;
}
