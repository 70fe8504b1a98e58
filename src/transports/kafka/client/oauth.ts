import { Buffer } from "node:buffer";
import type { Mechanism } from "../../../deps/kafkajs.ts";
import { messageOf } from "../../../errors.ts";
import { KafkaError } from "./diagnose.ts";
import type { OAuthSasl } from "./options.ts";

/**
 * OAUTHBEARER, as in RFC 7628. A broker refuses a token by answering with a JSON status where it
 * would otherwise say nothing. KafkaJS's own mechanism does not look, and fails later and obscurely.
 */
export function oauthMechanism({ oauthBearerProvider }: OAuthSasl): Mechanism {
  return {
    mechanism: "oauthbearer",
    authenticationProvider: ({ host, port, saslAuthenticate }) => ({
      async authenticate() {
        const token = await Promise.try(oauthBearerProvider).catch((cause) => {
          const message = `Cannot get an OAuth token: ${messageOf(cause)}`;
          throw new KafkaError(message, { cause, transient: true });
        });
        if (typeof token?.value !== "string") {
          throw new KafkaError("oauthBearerProvider has to resolve to { value: token }.");
        }
        const pairs = Object.entries({ auth: `Bearer ${token.value}`, ...token.extensions });
        const greeting = `n,,\x01${pairs.map((pair) => `${pair.join("=")}\x01`).join("")}\x01`;
        const refusal = await saslAuthenticate({
          request: { encode: () => withLength(Buffer.from(greeting)) },
          response: { decode: (bytes) => bytes.subarray(4), parse: (bytes) => bytes.toString() },
        });
        if (refusal) {
          throw new KafkaError(`Kafka at ${host}:${port} refused the OAuth token: ${refusal}`);
        }
      },
    }),
  };
}

function withLength(bytes: Buffer): Buffer {
  const length = Buffer.alloc(4);
  length.writeInt32BE(bytes.length);
  return Buffer.concat([length, bytes]);
}
