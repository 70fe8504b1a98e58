import { createPrivateKey, X509Certificate } from "node:crypto";
import net from "node:net";
import tls from "node:tls";
import type { ISocketFactory } from "../../../deps/kafkajs.ts";
import { UsageError } from "../../../errors.ts";
import type { ConnectionOptions, TlsOptions } from "./options.ts";

const KEEP_ALIVE_MS = 60_000;

/** Opens KafkaJS's connections. Unusable certificates are refused here, before any is opened. */
export function socketFactory({ ssl }: ConnectionOptions): ISocketFactory {
  const secure = ssl && checkedTls(ssl === true ? {} : ssl);
  return ({ host, port, onConnect }) => {
    const servername = net.isIP(host) ? undefined : host;
    const socket = secure
      ? tls.connect({ host, port, servername, ...secure }, onConnect)
      : net.connect({ host, port }, onConnect);
    // A transaction is a chain of small requests, and Nagle's algorithm would hold them back.
    return socket.setNoDelay(true).setKeepAlive(true, KEEP_ALIVE_MS);
  };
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
