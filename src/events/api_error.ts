import { isObject, valueAt } from "./json.ts";
import type { RecordFields } from "./record_fields.ts";

/** What went wrong, if a record is what an API answered in place of articles. */
export function apiError(record: RecordFields): string | undefined {
  const texts = [...record.texts("title"), ...record.texts("body")];
  if (texts.some(({ path }) => path !== "message")) return undefined;
  const { json } = record, answer = isObject(json.response) ? json.response : json;
  const hasFailed = /^error$/i.test(statusText(answer.status)) ||
    Number(statusText(valueAt(answer, "data.status") ?? answer.status)) >= 400;
  const places = ["error", "error.message", "error_message", "fault.faultstring", "errors.0"];
  if (hasFailed) places.push("message", "results.message", "code", "status");
  return places.map((path) => valueAt(answer, path))
    .find((value): value is string => typeof value === "string" && value !== "");
}

function statusText(status: unknown): string {
  return typeof status === "string" || typeof status === "number" ? String(status) : "";
}
