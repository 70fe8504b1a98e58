import { argmax, typeIndexOf } from "../network/labels.ts";
import type { Floats } from "../network/ndarray.ts";
import type { Memory } from "./memory.ts";

/** What opens the gate besides entropy: nothing, or drafts that give one word two types. */
export type Gate = "entropy" | "disagreement";

/** A threshold above the largest entropy means that stage 2 may be untrained, so nothing opens it. */
export function canOpen(threshold: number, labelCount: number): boolean {
  return threshold < Math.log(labelCount);
}

/** The tokens whose draft has one type, and that read an occurrence whose draft has another. */
export function disputedTokens(
  { probabilities: { shape: [tokens, labels], data }, memory }: {
    probabilities: Floats;
    memory: Memory;
  },
): Set<number> {
  const types = new Int32Array(tokens)
    .map((_, token) => typeIndexOf(argmax(data, token * labels, labels)));
  const disputed = new Set<number>();
  types.forEach((type, token) => {
    if (
      type >= 0 && memory.read(token).some((other) => types[other] >= 0 && types[other] !== type)
    ) {
      disputed.add(token);
    }
  });
  return disputed;
}
