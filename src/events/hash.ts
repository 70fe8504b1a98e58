import { createHash } from "node:crypto";

/** The first `length` hexadecimal digits of the SHA-256 of a value's JSON. */
export function hashOf(value: unknown, length = 32): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, length);
}
