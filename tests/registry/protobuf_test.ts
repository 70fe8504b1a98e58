import assert from "node:assert/strict";
import { protobufReader } from "../../src/events/registry/protobuf_reader.ts";
import { describe, it } from "../support/bdd.ts";
import { fc } from "../support/property.ts";

const asSource = (source) => typeof source === "string" ? { text: source } : source;
const read = (sources, ...bytes) =>
  protobufReader([sources].flat().map(asSource))(Uint8Array.from(bytes));
const proto3 = (body) => `syntax = "proto3"; ${body}`;

describe("reading Protobuf", () => {
  it("counts the messages of the record's own file, where another shares its package", () => {
    const files = [
      proto3("package wire; message A { int32 a = 1; }"),
      proto3("package wire; enum E { X = 0; } message B { A b = 1; } message C { int32 c = 1; }"),
    ];
    assert.deepEqual(read(files, 0, 10, 2, 8, 7), { b: { a: 7 } });
    assert.deepEqual(read(files, 2, 2, 8, 7), { c: 7 });
    for (const indexes of [[2, 4], [4, 0, 0], [1]]) {
      assert.throws(() => read(files, ...indexes), /name no message/);
    }
  });

  it("reads a map that the registry has spelled out as entries", () => {
    const file = proto3(`message A {
      repeated ByDeskEntry by_desk = 1;
      message ByDeskEntry { option map_entry = true; string key = 1; int32 value = 2; }
    }`);
    assert.deepEqual(read(file, 0, 10, 5, 10, 1, 97, 16, 3), { by_desk: { a: 3 } });
  });

  it("leaves out what proto2 did not send, unless it has a default", () => {
    const file = `syntax = "proto2"; message A {
      required string text = 1; optional int32 seq = 2; optional int64 rank = 3 [default = 5];
    }`;
    assert.deepEqual(read(file, 0, 10, 1, 97), { text: "a", rank: 5 });
    assert.throws(() => read(file, 0), /missing required 'text'/);
  });

  it("knows the imports that serialisers do not register, and passes over options", () => {
    const options = proto3(`package rules; import "google/protobuf/descriptor.proto";
      extend google.protobuf.FieldOptions { bool secret = 50000; }`);
    const file = proto3(`import "confluent/meta.proto"; message A {
      confluent.type.Decimal price = 1 [(confluent.field_meta) = { params: [{ key: "a" }] }];
      google.type.Date day = 2 [(rules.secret) = true];
    }`);
    assert.deepEqual(read([options, file], 0, 10, 5, 10, 1, 0xfb, 24, 2, 18, 2, 16, 3), {
      price: "-0.05",
      day: { year: 0, month: 3, day: 0 },
    });
    assert.throws(() => read(proto3("message A { Missing a = 1; }"), 0), /Missing/);
  });

  it("passes over any value of a custom option, but not over a default", () => {
    const file = `syntax = "proto2"; // An aside (like this) = no option.
      option (a.b).c = { d: [1, 2] e < f: "};" > };
      message A {
        option (confluent.message_meta).tags = ["PII", "]"];
        optional string name = 1 [(confluent.field_meta).tags = ["PII"], default = "(x) = 1"];
        optional int32 rank = 2 [default = 5, (rules).int32 = { in: [1, 5] }];
      }
      service S { rpc Get(A) returns (A) { option (http) = { get: "/{name}" }; } }`;
    assert.deepEqual(read(file, 0), { name: "(x) = 1", rank: 5 });
  });

  it("knows Google's descriptors, which files of options import", () => {
    const options = proto3(`package rules; import "google/protobuf/descriptor.proto";
      extend google.protobuf.ExtensionRangeOptions { bool open = 50000; }
      message Fault { google.protobuf.FieldDescriptorProto.Type type = 1; google.protobuf.Api api = 2; }`);
    const file = proto3("message A { rules.Fault fault = 1; }");
    assert.deepEqual(read([options, file], 0, 10, 2, 8, 9), { fault: { type: "TYPE_STRING" } });
  });

  it("takes the latest where imports name two versions of one file", () => {
    const [first, second] = ["", "int32 m = 2;"].map((more, index) => ({
      name: "b.proto",
      version: index + 1,
      text: proto3(`message B { int32 n = 1; ${more} }`),
    }));
    for (const imports of [[first, second], [second, first]]) {
      const sources = [...imports, proto3("message A { B b = 1; }")];
      assert.deepEqual(read(sources, 0, 10, 2, 16, 3), { b: { n: 0, m: 3 } });
    }
  });

  it("reads a file with only a public import as the file that it imports", () => {
    const sources = [
      { name: "a.proto", text: proto3("package wire; message A { int32 a = 1; }") },
      { name: "b.proto", text: proto3('import public "a.proto";') },
      proto3('import public "b.proto";'),
    ];
    assert.deepEqual(read(sources, 0, 8, 7), { a: 7 });
    assert.throws(() => read(proto3('import public "b.proto";'), 0), /name no message/);
  });

  it("keeps an unknown enum value, skips an unknown field, and refuses text that is not UTF-8", () => {
    const file = proto3("enum E { X = 0; } message A { E e = 1; string text = 2; }");
    assert.deepEqual(read(file, 0, 8, 9, 24, 1), { e: 9, text: "" });
    assert.throws(() => read(file, 0, 18, 1, 0xff));
  });

  it("gives JSON's values or an error for any bytes", async () => {
    const sources = ["source.proto", "story.proto"]
      .map((name) => Deno.readTextFileSync(new URL(name, import.meta.url)));
    const readStory = protobufReader(sources.map(asSource));
    let accepted = 0;
    await fc.assert(
      fc.property(fc.uint8Array({ max: 110, maxLength: 4 }), (bytes) => {
        let value;
        try {
          value = readStory(Uint8Array.of(2, 2, ...bytes));
        } catch {
          return;
        }
        accepted++;
        assert.deepEqual(JSON.parse(JSON.stringify(value)), value);
      }),
      { numRuns: 2000 },
    );
    assert.ok(accepted > 100);
  });
});
