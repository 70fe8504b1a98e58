import assert from "node:assert/strict";
import { checkImports } from "../../tools/check_imports.ts";
import { describe, it } from "../support/bdd.ts";

const check = (sources) => checkImports(new Map(Object.entries(sources)));

describe("checkImports", () => {
  it("allows imports downwards, and ignores examples in comments", () => {
    const source = '/**\n * import { a } from "../../mod.ts";\n */\nimport "../log.ts";';
    assert.deepEqual(check({ "cli/a.ts": 'import "../text/a.ts";', "text/a.ts": source }), []);
  });

  it("finds imports upwards and sideways, also of types and lazy ones", () => {
    const faults = check({
      "text/a.ts": 'import type {\n  A,\n} from "../cli/a.ts";',
      "render/a.ts": 'await import("../training/a.ts");',
    });
    assert.deepEqual(faults, [
      "against the layers: text/a.ts → cli/a.ts",
      "against the layers: render/a.ts → training/a.ts",
    ]);
  });

  it("finds a cycle within a folder", () => {
    const faults = check({ "cli/a.ts": 'export * from "./b.ts";', "cli/b.ts": 'import "./a.ts";' });
    assert.deepEqual(faults, ["a cycle: cli/a.ts → cli/b.ts → cli/a.ts"]);
  });

  it("refuses a folder that has no layer", () => {
    assert.throws(() => check({ "new/a.ts": 'import "../log.ts";' }), /src\/new has no place/);
  });
});
