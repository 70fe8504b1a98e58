// From a registry's Protobuf schemas to their message types.

import { descriptors, type Namespace, protobuf, type Type } from "../../deps/protobufjs.ts";

/** The files that protobufjs has. */
const WELL_KNOWN = ["any", "duration", "empty", "field_mask", "struct", "timestamp", "wrappers"];

/** More that Confluent's serialisers import and do not register. Options are only ever extended. */
const BUILT_IN = {
  "google.protobuf": ["File", "Message", "Field", "Oneof", "Enum", "EnumValue", "Service", "Method"]
    .map((kind) => `${kind}Options {}`),
  "google.type": [
    "Date { int32 year = 1; int32 month = 2; int32 day = 3; }",
    "Interval { google.protobuf.Timestamp start_time = 1; google.protobuf.Timestamp end_time = 2; }",
    "LatLng { double latitude = 1; double longitude = 2; }",
    "Money { string currency_code = 1; int64 units = 2; int32 nanos = 3; }",
    "TimeOfDay { int32 hours = 1; int32 minutes = 2; int32 seconds = 3; int32 nanos = 4; }",
  ],
  "confluent.type": ["Decimal { bytes value = 1; uint32 precision = 2; int32 scale = 3; }"],
};

/** A file's messages in the order that a record's indexes count them. */
export interface MessageTree {
  /** Absent for a map's entry, which is counted all the same. */
  type?: Type;
  nested: MessageTree[];
}

interface MessageDescriptor {
  name: string;
  nestedType: MessageDescriptor[];
}

interface FileDescriptor {
  package: string;
  syntax: string;
  messageType: MessageDescriptor[];
  enumType: object[];
}

/** `sources` are the files that the last of them imports. Gives the last one's messages. */
export function protobufMessages(sources: string[]): MessageTree[] {
  const root = new protobuf.Root();
  // A registry keeps `.proto` text, or the descriptor in base64 as a serialiser sent it.
  const messages = sources.map((source) =>
    /^[A-Za-z0-9+/=\s]+$/.test(source) ? addDescriptor(root, source) : addText(root, source)
  ).at(-1)!;
  const builtIn = new protobuf.Root();
  for (const file of WELL_KNOWN) {
    builtIn.addJSON(protobuf.common.get(`google/protobuf/${file}.proto`)!.nested!);
  }
  for (const [name, definitions] of Object.entries(BUILT_IN)) {
    const text = definitions.map((definition) => `message ${definition}`).join("\n");
    addText(builtIn, `syntax = "proto3"; package ${name}; ${text}`);
  }
  for (const name of Object.keys(BUILT_IN)) {
    const space = root.define(name);
    for (const type of [...builtIn.define(name).nestedArray]) {
      if (!space.get(type.name)) space.add(type);
    }
  }
  root.resolveAll();
  return messages;
}

function addText(root: InstanceType<typeof protobuf.Root>, source: string): MessageTree[] {
  const treeOf = (space: Namespace): MessageTree[] =>
    space.nestedArray.filter((item) => item instanceof protobuf.Type)
      .map((type) => ({ type, nested: treeOf(type) }));
  // Files share packages, so this one's messages are those that were not there before.
  const packageName = protobuf.parse(source).package;
  const space = packageName ? root.define(packageName) : root;
  const earlier = treeOf(space).length;
  protobuf.parse(source, root, { keepCase: true });
  return treeOf(space).slice(earlier);
}

function addDescriptor(root: Namespace, source: string): MessageTree[] {
  const file = descriptors.FileDescriptorProto.decode(
    Uint8Array.fromBase64(source),
  ) as unknown as FileDescriptor;
  const space = file.package ? root.define(file.package) : root;
  const edition = file.syntax === "editions" ? "2023" : file.syntax || "proto2";
  const context = { edition, keepCase: true };
  for (const each of file.messageType) space.add(protobuf.Type.fromDescriptor(each, context));
  for (const each of file.enumType) space.add(protobuf.Enum.fromDescriptor(each, context));
  const treeOf = (parent: Namespace | undefined, messages: MessageDescriptor[]): MessageTree[] =>
    messages.map(({ name, nestedType }) => {
      const type = parent?.get(name) as Type | null ?? undefined;
      return { type, nested: treeOf(type, nestedType) };
    });
  return treeOf(space, file.messageType);
}
