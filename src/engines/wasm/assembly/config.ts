// @ts-nocheck: AssemblyScript, which its own compiler checks.
// One instance runs one model with one set of settings, so the shapes are constants.

import { setting } from "./host.ts";
import { Layout } from "./matrix.ts";

export function size(name: string): i32 {
  return i32(setting(name));
}

export function isOn(name: string): bool {
  return setting(name) != 0;
}

function sizes(name: string): i32[] {
  const all: i32[] = [];
  for (let i = 0; i < size(`${name}.length`); i++) all.push(size(`${name}.${i}`));
  return all;
}

/** Whether products are of floats rather than integers. */
export const FLOAT32 = isOn("float32");
export const LONGEST_ROW = size("longestRow");
/** The most tokens that stage 1 works on at a time. Their states fit the second-level cache. */
export const BATCH = 3 * LONGEST_ROW;
export const LABEL_COUNT = size("labels");
export const UNITS = size("lstmUnits");
export const MEMORY = size("memory");
export const CHARACTER_WIDTHS = sizes("characterWidths");
export const FORM_LAYERS = sizes("formLayers");
export const CONTEXT_DIMS = size("contextDims");

function featureLayout(): Layout {
  const filters = Layout.of(size("characterFilters")).times(CHARACTER_WIDTHS.length);
  return Layout.of(size("wordDims")).and(filters).and(Layout.of(size("casingDims")));
}

/** A word form's vector, character CNN and casing. */
export const FEATURES = featureLayout();
/** The part of `x` that depends on the word form alone. */
export const FORM = FORM_LAYERS.length > 0
  ? Layout.of(FORM_LAYERS[FORM_LAYERS.length - 1])
  : FEATURES;
export const X = FORM.and(Layout.of(CONTEXT_DIMS));
/** One direction's state. Four gates of it fill whole tiles of the recurrent product. */
export const STATE = Layout.of(UNITS, 16);
export const HIDDEN = STATE.times(2);
export const LABELS = Layout.of(LABEL_COUNT);
/** Either of stage 2's channels. */
export const CHANNEL = Layout.of(size("width"));
