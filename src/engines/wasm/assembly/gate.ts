// @ts-nocheck: AssemblyScript, which its own compiler checks.
// Which tokens stage 2 decides, as in labelling/gate.ts.

import { isOn } from "./config.ts";
import { listReads, readAt, Sentence, tokenAt } from "./document.ts";
import { setting } from "./host.ts";

const THRESHOLD = setting("threshold");
const OPENS_ON_DISAGREEMENT = isOn("disagreement");

/** −1 for O. */
export function typeOf(label: i32): i32 {
  return (label - 1) >> 2;
}

export function openGate(sentence: Sentence): void {
  for (let i = sentence.start; i < sentence.end; i++) {
    const token = tokenAt(i);
    token.isOpen = i32(f64(token.entropy) > THRESHOLD || OPENS_ON_DISAGREEMENT && isDisputed(i));
  }
}

function isDisputed(token: i32): bool {
  const type = typeOf(tokenAt(token).likeliest);
  if (type < 0) return false;
  for (let i = listReads(token) - 1; i >= 0; i--) {
    const other = typeOf(tokenAt(readAt(i)).likeliest);
    if (other >= 0 && other != type) return true;
  }
  return false;
}
