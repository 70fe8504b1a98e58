// What Label Studio and doccano export, as lines of docl's own: a text and its spans.

import type { OffsetUnit } from "../../text/offsets.ts";

type Json = Record<string, unknown>;

export interface SpanLine {
  text: unknown;
  entities: unknown;
  offsets: OffsetUnit;
}

const listOf = (value: unknown): Json[] => Array.isArray(value) ? value.map(Object) : [];

/** Undefined for another shape, and `unlabelled` for a task that nobody has done. */
export function fromAnnotationTool(json: Json): SpanLine | "unlabelled" | undefined {
  // doccano's editor counts as JavaScript does, and its exports always have `Comments`.
  if ("Comments" in json) {
    return { text: json.text, entities: json.label ?? json.entities, offsets: "utf16" };
  }
  if (typeof json.data === "object") return fromTask(Object(json.data), listOf(json.annotations));
  // A storage bucket has a file for each annotation.
  if ("task" in json && "result" in json) return fromTask(Object(Object(json.task).data), [json]);
  if (!("annotation_id" in json)) return undefined;
  // JSON-MIN has the task's data, and a field for each control that was used.
  if (json.annotation_id === null) return "unlabelled";
  return labelStudio(json, Object.values(json).flatMap(listOf));
}

/** Of several people's work, that which is marked as the ground truth counts, or else the last. */
function fromTask(data: Json, annotations: Json[]): SpanLine | "unlabelled" {
  const done = annotations.filter((each) => !each.was_cancelled);
  const chosen = done.find((each) => each.ground_truth) ?? done.at(-1);
  if (!chosen) return "unlabelled";
  return labelStudio(data, listOf(chosen.result).map(({ value }) => Object(value)));
}

/** A project may call its text anything. Label Studio's editor counts code points. */
function labelStudio(data: Json, values: Json[]): SpanLine {
  const entities = values.filter(({ labels }) => Array.isArray(labels))
    .flatMap(({ start, end, text, labels }) =>
      (labels as unknown[]).map((type) => ({ start, end, text, type }))
    );
  const [longest] = Object.entries(data)
    .filter(([name, value]) =>
      typeof value === "string" && !/^(?:created|updated)_at$|^annotator$/.test(name)
    )
    .map(([, value]) => String(value)).sort((a, b) => b.length - a.length);
  return { text: data.text ?? longest, entities, offsets: "codepoint" };
}
