import assert from "node:assert/strict";
import { modelLocations } from "../../src/cli/model_location.ts";
import { describe, it } from "../support/bdd.ts";

describe("a list of models", () => {
  it("is not cut inside a URL's password, whose end an error would then show", () => {
    const url = "https://ann:one,two@example.org/model/";
    assert.equal(modelLocations(url), url);
    assert.deepEqual(modelLocations(`open, ${url},fast`), ["open", url, "fast"]);
  });
});
