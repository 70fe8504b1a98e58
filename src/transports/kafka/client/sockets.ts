import { createPrivateKey, X509Certificate } from "node:crypto";
import net from "node:net";
import tls from "node:tls";
import type { ISocketFactory } from "../../../deps/kafkajs.ts";
import { UsageError } from "../../../errors.ts";
import { isLoopback } from "../../../loopback.ts";
import type { ConnectionOptions, TlsOptions } from "./options.ts";

const KEEP_ALIVE_MS = 60_000;

/** Opens KafkaJS's connections. Unusable or unsafe settings are refused before any is opened. */
export function socketFactory(options: ConnectionOptions): ISocketFactory {
  const { brokers, ssl } = options;
  for (const broker of brokers) checkLogin(broker.split(":")[0], options);
  const secure = ssl && checkedTls(ssl === true ? {} : ssl);
  return ({ host, port, onConnect }) => {
    // A broker on this machine can name others that are not.
    checkLogin(host, options);
    const servername = net.isIP(host) ? undefined : host;
    const socket = secure
      ? tls.connect({ host, port, servername, ...secure }, onConnect)
      : net.connect({ host, port }, onConnect);
    // A transaction is a chain of small requests, and Nagle's algorithm would hold them back.
    return socket.setNoDelay(true).setKeepAlive(true, KEEP_ALIVE_MS);
  };
}

function checkLogin(host: string, { ssl, sasl, allowCleartextLogin }: ConnectionOptions): void {
  // SCRAM proves that it knows the password without sending it.
  const sendsSecret = sasl && !sasl.mechanism.startsWith("scram");
  if (!sendsSecret || ssl || allowCleartextLogin || isLoopback(host)) return;
  throw new UsageError(
    `SASL ${sasl.mechanism} would send its secret to ${host} in cleartext. Add --tls (ssl), or ` +
      "--allow-cleartext-login (allowCleartextLogin) on a network that you trust.",
  );
}

function checkedTls({ ca, cert, key, passphrase }: TlsOptions): tls.ConnectionOptions {
  if (ca) parse("the TLS authority's certificate: it is damaged", () => new X509Certificate(ca));
  if (!cert || !key) return { ca };

  const certificate = parse("the TLS certificate: it is damaged", () => new X509Certificate(cert));
  const privateKey = parse(
    `the TLS key: ${
      key.includes("ENCRYPTED") ? "its passphrase is wrong or missing" : "it is damaged"
    }`,
    () => createPrivateKey({ key, passphrase }),
  );
  if (!certificate.checkPrivateKey(privateKey)) {
    throw new UsageError("Cannot use the TLS key: it belongs to another certificate");
  }
  return { ca, cert, key: privateKey.export({ type: "pkcs8", format: "pem" }) };
}

function parse<T>(problem: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    throw new UsageError(`Cannot read ${problem}`, { cause });
  }
}
