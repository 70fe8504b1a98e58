// Import values from here only through `loadKafkaJS()`, which mends the package first.
export { default as kafkajs } from "npm:kafkajs@2.2.4";
export type * from "npm:kafkajs@2.2.4";

// Internal classes, for src/transports/kafka/client/workarounds.ts.
export { default as InternalBroker } from "npm:kafkajs@2.2.4/src/broker/index.js";
export { default as InternalConnection } from "npm:kafkajs@2.2.4/src/network/connection.js";
export { default as InternalRequestQueue } from "npm:kafkajs@2.2.4/src/network/requestQueue/index.js";
