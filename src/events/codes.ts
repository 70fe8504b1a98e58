// Apart from the events' schemas, so that a pipeline starts without building those.

export const CLOSING_REASONS = ["last", "idle", "size", "age", "capacity", "end"] as const;

export const DEAD_LETTER_CODES = [
  "encoding",
  "malformed",
  "invalid-json",
  "invalid-message",
  "too-large",
  "too-deep",
  "seq-conflict",
  "model-failed",
] as const;
