export type { ConnectionOptions, OAuthSasl, PasswordSasl, TlsOptions } from "./client/options.ts";
export type { KafkaOptions } from "./options.ts";
export { kafka, type KafkaTransport } from "./transport.ts";
