import { MAX_RECORD_LENGTH, tooLong } from "./limits.ts";
import { type CheckedLine, checkText } from "./lines.ts";

/**
 * Splits JSON text into the elements of its top-level arrays, and its top-level objects, without
 * parsing them or holding more than one. `number` is the line that a value starts on. Brackets or
 * quotes that do not pair up leave no safe place to go on from, so they end the file.
 * `@streamparser/json` gives no lines, has no limit, and stops for good at one broken element.
 */
export async function* splitJsonValues(
  chunks: AsyncIterable<string>,
  limit: number = MAX_RECORD_LENGTH,
): AsyncGenerator<CheckedLine[]> {
  const scanner = new ValueScanner(limit);
  for await (const chunk of chunks) {
    const values = scanner.scan(chunk);
    if (values.length > 0) yield values;
    if (scanner.stopped) return;
  }
  const last = scanner.end();
  if (last) yield [last];
}

/** `JSON.parse`, except that a whole number which it would round becomes a string of its digits. */
export function parseExactly(json: string): unknown {
  if (!/\d{16}/.test(json)) return JSON.parse(json);
  return JSON.parse(
    json,
    (_key, value, { source = "" }: { source?: string } = {}) =>
      /^-?\d+$/.test(source) && !Number.isSafeInteger(value) ? source : value,
  );
}

class ValueScanner {
  stopped = false;
  #line = 1;
  #inArray = false;
  /** The value being read. `refused` ones are followed to their end, but not kept. */
  #value?: { text: string; line: number; refused?: true };
  #depth = 0;
  #inString = false;
  #escaped = false;

  constructor(readonly limit: number) {}

  scan(chunk: string): CheckedLine[] {
    const values: CheckedLine[] = [];
    let from = 0;
    const finish = (end: number) => {
      this.#keep(chunk.slice(from, end), values);
      const { text, line, refused } = this.#value!;
      if (!refused) values.push(checkText(text, line));
      this.#value = undefined;
    };

    for (let i = 0; i < chunk.length; i++) {
      const char = chunk[i];
      if (this.#inString) {
        if (char === "\n") {
          this.#keep(chunk.slice(from, i), values);
          const cause = "a string is not closed on this line, so the rest is not read";
          return [...values, this.#stop(cause, this.#line)];
        }
        if (char === '"' && !this.#escaped) {
          this.#inString = false;
          if (this.#depth === 0) finish(i + 1);
        }
        this.#escaped = char === "\\" && !this.#escaped;
        continue;
      }
      if (char === "\n") this.#line++;
      if (this.#depth === 0) {
        const endsArray = char === "]" && this.#inArray;
        if (char === "," || char === "\n" || endsArray) {
          if (this.#value) finish(i);
          if (endsArray) this.#inArray = false;
          continue;
        }
        if (!this.#value) {
          if (char === " " || char === "\t" || char === "\ufeff") continue;
          if (char === "[" && !this.#inArray) {
            this.#inArray = true;
            continue;
          }
          this.#value = { text: "", line: this.#line };
          from = i;
        }
      }
      if (char === '"') this.#inString = true;
      else if (char === "{" || char === "[") this.#depth++;
      else if ((char === "}" || char === "]") && this.#depth > 0 && --this.#depth === 0) {
        finish(i + 1);
      }
    }
    if (this.#value) this.#keep(chunk.slice(from), values);
    return values;
  }

  end(): CheckedLine | undefined {
    const value = this.#value;
    if (value && (this.#depth > 0 || this.#inString || this.#inArray)) {
      return this.#stop("the file ends inside the value that starts here", value.line);
    }
    if (this.#inArray) return this.#stop("the file ends before the array's ]", this.#line);
    return value && !value.refused ? checkText(value.text, value.line) : undefined;
  }

  #keep(piece: string, values: CheckedLine[]): void {
    const value = this.#value!;
    if (value.refused) return;
    value.text += piece;
    if (value.text.length <= this.limit) return;
    const problem = { code: "too-large", reason: tooLong("the value", this.limit) } as const;
    values.push({ text: value.text.slice(0, 1024), number: value.line, problem });
    this.#value = { text: "", line: value.line, refused: true };
  }

  #stop(cause: string, number: number): CheckedLine {
    this.stopped = true;
    const problem = { code: "malformed", reason: `broken JSON: ${cause}` } as const;
    return { text: this.#value?.text ?? "", number, problem };
  }
}
