import assert from "node:assert/strict";
import { describe, it } from "../support/bdd.ts";

describe("deno task chaos", () => {
  it("finds every change to a table of articles exactly once, after one fault of each kind", async () => {
    const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
      args: [
        "run",
        "-qA",
        import.meta.resolve("../../tools/chaos.ts"),
        "--debezium",
        "--faults",
        "12",
      ],
    }).output();
    const printed = new TextDecoder().decode(stderr) + new TextDecoder().decode(stdout);
    assert.equal(code, 0, printed);
    assert.match(printed, /^Faults +12 .*\n(.*\n)+PASSED/m);
  });
});
