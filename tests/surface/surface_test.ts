// What version 0.1.0 offered. Additions pass; a removal or a change of kind fails.
import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import released from "../../fixtures/surface-0.1.0.json" with { type: "json" };
import * as docl from "../../mod.ts";
import { ROOT, succeed } from "../cli/run.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";
import { commandsOf, fieldsOf, monitorOf } from "./surface.ts";

function assertKept(before: string[], now: string[]): void {
  assert.deepEqual(before.filter((line) => !now.includes(line)), []);
}

describe("the released surface", () => {
  const scratch = useScratch();

  it("keeps its exported values", () => assertKept(released.values, Object.keys(docl)));

  it("keeps its exported types, with their members", async () => {
    const program = [
      `import type * as docl from "${pathToFileURL(join(ROOT, "mod.ts"))}";`,
      "type Has<Whole, Part extends Whole> = Part;",
      ...released.types.map((type, i) => `export type T${i} = ${type};`),
    ];
    const path = scratch.write("program.ts", program.join("\n"));
    await succeed(Deno.execPath(), ["check", "--config", join(ROOT, "deno.json"), path]);
  });

  it("keeps its commands, flags and choices", async () => {
    assertKept(released.commands, await commandsOf(ROOT));
  });

  it("keeps the fields of messages, events and dead letters", () => {
    assertKept(released.fields, fieldsOf(ROOT));
  });

  it("keeps its routes and metrics", async () => {
    assertKept(released.monitor, await monitorOf(ROOT));
  });
});
