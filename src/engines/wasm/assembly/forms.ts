// @ts-nocheck: AssemblyScript, which its own compiler checks.
// The table of word forms, which outlasts documents. JavaScript numbers the forms.

import { resetArena, take } from "./arena.ts";
import { FORM } from "./config.ts";

/** The form's part of `x` follows it. */
@unmanaged
export class Form {
  word: i32;
  isNeutral: i32;
  hasCapital: i32;
  /** Whether the screen lets it through. */
  mayBeName: i32;

  get x(): usize {
    return changetype<usize>(this) + HEADER_BYTES;
  }
}

const HEADER_BYTES: usize = 16;
export const FORM_BYTES = HEADER_BYTES + FORM.bytes;

let records: usize = 0;

export function placeForms(start: usize): void {
  records = start;
}

export function formAt(id: i32): Form {
  return changetype<Form>(records + usize(id) * FORM_BYTES);
}

/** Makes room for `count` forms, and frees all that lies after them. */
export function keepForms(count: i32): void {
  resetArena(records);
  take(count, FORM_BYTES);
}
