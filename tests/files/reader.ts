import { readRecords } from "../../src/files/records.ts";
import { useScratch } from "./scratch.ts";

/** Writes a file, and gives its records: what each holds, or the line and reason of a bad one. */
export function useReader() {
  const scratch = useScratch();
  return async (name, content, options = {}) => {
    const batches = readRecords(scratch.write(name, content), {
      fallback: "text",
      name: "f",
      ...options,
    });
    return (await Array.fromAsync(batches)).flat().map((record) =>
      record.problem
        ? `${record.line}: ${record.problem.reason}`
        : record.article ?? record.message ?? JSON.parse(record.json)
    );
  };
}
