// How Avro's and Protobuf's values become JSON's, so that both give the same message.

/** Reads a record's bytes after its frame, and throws if they do not fit the schema. */
export type PayloadReader = (payload: Uint8Array) => unknown;

/** A schema's text. One that another refers to has the name and the version that it gave. */
export interface Source {
  text: string;
  name?: string;
  version?: number;
}

export class TooDeep extends Error {}

export function wholeNumber(value: bigint): number | bigint {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

/** JSON has no NaN and no infinity. */
export function realNumber(value: number): number | string {
  return Number.isFinite(value) ? value : String(value);
}

/** ISO 8601 in UTC, for a count of 10^-digits seconds. A time that `Date` cannot hold stays a count. */
export function instant(count: bigint, digits: 3 | 6 | 9): string | number | bigint {
  const perMillisecond = 10n ** BigInt(digits - 3);
  const rest = (count % perMillisecond + perMillisecond) % perMillisecond;
  const date = new Date(Number((count - rest) / perMillisecond));
  if (Number.isNaN(date.getTime())) return wholeNumber(count);
  const finer = rest ? String(rest).padStart(digits - 3, "0").replace(/000$/, "") : "";
  return date.toISOString().replace("Z", `${finer}Z`);
}

/** The digits of a decimal that is stored as a big-endian, two's-complement integer and a scale. */
export function decimal(bytes: Uint8Array, scale: number): string {
  if (bytes.length > 1000 || Math.abs(scale) > 1000) throw new Error("a decimal is too long");
  const value = BigInt.asIntN(8 * bytes.length, BigInt(`0x0${bytes.toHex()}`));
  if (scale <= 0) return String(value * 10n ** BigInt(-scale));
  const digits = String(value < 0n ? -value : value).padStart(scale + 1, "0");
  return `${value < 0n ? "-" : ""}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}
