// deno-lint-ignore-file no-import-prefix
// Only for src/events/registry, which is loaded on first use.
import type { INamespace } from "npm:protobufjs@8.8.1";
import api from "npm:protobufjs@8.8.1/google/protobuf/api.json" with { type: "json" };
import descriptor from "npm:protobufjs@8.8.1/google/protobuf/descriptor.json" with { type: "json" };
import type_ from "npm:protobufjs@8.8.1/google/protobuf/type.json" with { type: "json" };

export { default as protobuf } from "npm:protobufjs@8.8.1";
export type { Enum, Field, Namespace, Root, Type } from "npm:protobufjs@8.8.1";
export { default as descriptors } from "npm:protobufjs@8.8.1/ext/descriptor.js";

/** Google's files that protobufjs ships as JSON, and does not load by itself. */
export const bundledFiles: INamespace[] = [api, descriptor, type_];
