import { Refusal } from "./codec.ts";

/** What Debezium sends for a long column that an update left as it was. */
export const UNAVAILABLE_VALUE = "__debezium_unavailable_value";

/** The first bytes of zip (and so Word), PDF and gzip files. */
// deno-lint-ignore no-control-regex
const FILE_SIGNATURE = /^(?:PK\x03\x04|%PDF-\d\.\d[\r\n]|\x1f[^]\x08)/;
// deno-lint-ignore no-control-regex
const CONTROL = /[\0-\x08\x0e-\x1a\x1c-\x1f]/g;

/** A tenth of compressed bytes are controls. A text that is only blemished has far fewer. */
const MAX_CONTROL_SHARE = 0.03;
const MAX_STRAY_CONTROLS = 8;
const SAMPLE_LENGTH = 4096;

/** Refuses what stands in a field of text and is not the document's text. */
export function checkText(text: string, field: string, docId: string): Refusal | undefined {
  if (text === UNAVAILABLE_VALUE) {
    const reason = `"${field}" holds Debezium's placeholder for an unchanged column, not the ` +
      "text; set REPLICA IDENTITY FULL on the table, or use the ReselectColumnsPostProcessor";
    return new Refusal("invalid-message", reason, docId);
  }
  const sample = text.slice(0, SAMPLE_LENGTH), controls = sample.match(CONTROL)?.length ?? 0;
  const isBinary = controls > Math.max(MAX_STRAY_CONTROLS, MAX_CONTROL_SHARE * sample.length);
  if (!isBinary && !FILE_SIGNATURE.test(sample)) return undefined;
  const reason = `"${field}" holds a file's bytes, not text; extract the text first`;
  return new Refusal("encoding", reason, docId);
}
