// Import values from here only through `loadKafkaJS()`, which fixes the package first.
export { default as kafkajs } from "npm:kafkajs@2.2.4";
export type * from "npm:kafkajs@2.2.4";

// Internals, for workarounds.ts and requests.ts in src/transports/kafka/client.
export { default as InternalBroker } from "npm:kafkajs@2.2.4/src/broker/index.js";
export { default as InternalConnection } from "npm:kafkajs@2.2.4/src/network/connection.js";
export { default as InternalRequestQueue } from "npm:kafkajs@2.2.4/src/network/requestQueue/index.js";
export { default as InternalDecoder } from "npm:kafkajs@2.2.4/src/protocol/decoder.js";
export { default as InternalEncoder } from "npm:kafkajs@2.2.4/src/protocol/encoder.js";
export { default as internalErrors } from "npm:kafkajs@2.2.4/src/protocol/error.js";
export { default as internalRequests } from "npm:kafkajs@2.2.4/src/protocol/requests/index.js";
export { default as decodeMessageSet } from "npm:kafkajs@2.2.4/src/protocol/messageSet/decoder.js";
