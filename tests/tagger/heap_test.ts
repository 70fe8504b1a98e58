import assert from "node:assert/strict";
import { succeed } from "../cli/run.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";

/** Replaces what it keeps over and over, on a clock of its own, and prints the heap's peak. */
const PROGRAM = `
  import { getHeapSpaceStatistics } from "node:v8";
  import { limitHeapGrowth } from "${import.meta.resolve("../../src/tagger/heap.ts")}";
  const kept = Array.from({ length: 3000 }, () => Array(1000).fill(0));
  let peak = 0;
  for (let i = 0; i < 60_000; i++) {
    kept[i % kept.length] = Array(1000).fill(i);
    if (i % 500 > 0) continue;
    if (Deno.args[0] === "limit") limitHeapGrowth(1e6 + 1e4 * i);
    const old = getHeapSpaceStatistics().find(({ space_name }) => space_name === "old_space");
    peak = Math.max(peak, old.space_used_size);
  }
  console.log(String(peak));
`;

describe("limitHeapGrowth", () => {
  const scratch = useScratch();

  it("keeps the heap smaller, in a program with no flag and no permission", async () => {
    const program = scratch.write("main.ts", PROGRAM);
    const peak = async (mode) => Number(await succeed(Deno.execPath(), ["run", program, mode]));
    const [limited, free] = [await peak("limit"), await peak("free")];
    assert.ok(limited < 0.8 * free, `${limited} and ${free}`);
  });
});
