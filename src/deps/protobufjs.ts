// Only for src/events/registry, which is loaded on first use.
export { default as protobuf } from "npm:protobufjs@8.8.1";
export type { Enum, Field, Namespace, Root, Type } from "npm:protobufjs@8.8.1";
export { default as descriptors } from "npm:protobufjs@8.8.1/ext/descriptor.js";
