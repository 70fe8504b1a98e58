import assert from "node:assert/strict";
import { parseArguments } from "../../src/cli/arguments.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";

const FLAGS = {
  format: { value: "NAME", choices: ["jsonl", "html"], help: "" },
  "text-field": { value: "NAME", help: "The column of the text" },
  types: { value: "LIST", help: "" },
  workers: { value: "N", help: "" },
  json: { help: "" },
};
const parse = (line, variables = {}) =>
  parseArguments(line.split(" ").filter(Boolean), FLAGS, {
    environment: (name) => variables[name],
  });
const refuses = (read, message) => assert.throws(read, { name: "UsageError", message });

describe("parseArguments", () => {
  it("reads flags, switches and positionals in any order", () => {
    const args = parse("a --format=html - --json --workers -2 --types A,B --types C -- --json");
    assert.deepEqual(args.positionals, ["a", "-", "--json"]);
    assert.equal(args.string("format"), "html");
    assert.equal(args.number("workers"), -2);
    assert.deepEqual(args.list("types"), ["A", "B", "C"]);
    assert.equal(args.switch("json"), true);
    assert.equal(args.string("text-field"), undefined);
  });

  it("falls back on DOCL_* variables, which flags override", () => {
    const variables = { DOCL_TEXT_FIELD: "body", DOCL_JSON: "1", DOCL_FORMAT: "" };
    assert.equal(parse("", variables).string("text-field"), "body");
    assert.equal(parse("", variables).switch("json"), true);
    assert.equal(parse("", variables).string("format"), undefined);
    assert.equal(parse("--text-field lead", variables).string("text-field"), "lead");
    assert.equal(parse("--no-json", variables).switch("json"), false);
  });

  it("says once which values of a repeated flag it ignores", () => {
    const notices = [];
    const argv = "--text-field a --types A --text-field b --types B --workers 2 --workers 2";
    const args = parseArguments(argv.split(" "), FLAGS, { onNotice: (each) => notices.push(each) });
    assert.deepEqual([args.string("text-field"), args.string("text-field")], ["b", "b"]);
    assert.deepEqual([args.list("types"), args.number("workers")], [["A", "B"], 2]);
    assert.deepEqual(notices, [
      '--text-field takes one value, so the last counts and "a" is ignored',
    ]);
  });

  it("suggests what was meant", () => {
    refuses(() => parse("--fromat html"), "unknown flag --fromat; did you mean --format?");
    refuses(() => parse("-workers 2"), /did you mean --workers/);
    refuses(() => parse("--text_field a"), /did you mean --text-field/);
    refuses(() => parse("--column a"), /did you mean --text-field/);
    refuses(() => parse("--constructor"), "unknown flag --constructor");
    refuses(() => parse("--format json").string("format"), /one of jsonl, html.*mean jsonl/);
  });

  it("names the flag or variable that has a wrong value", () => {
    const range = { min: 1, integer: true };
    refuses(() => parse("--workers --json"), "--workers needs a value: --workers N");
    refuses(() => parse("--workers=").number("workers"), '--workers must be a number, not ""');
    refuses(
      () => parse("", { DOCL_WORKERS: "1.5" }).number("workers", range),
      'DOCL_WORKERS must be a whole number of at least 1, not "1.5"',
    );
    refuses(() => parse("--json=maybe").switch("json"), /must be true or false/);
  });

  it("passes any value through after an equals sign", async () => {
    await fc.assert(fc.property(fc.string({ unit: "binary" }), (value) => {
      assert.equal(parseArguments([`--text-field=${value}`], FLAGS).string("text-field"), value);
    }));
  });
});
