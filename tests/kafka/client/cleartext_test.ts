import assert from "node:assert/strict";
import { once } from "node:events";
import { registryCodec } from "../../../src/events/registry/codec.ts";
import { connectAdmin } from "../../../src/transports/kafka/client/connection.ts";
import { socketFactory } from "../../../src/transports/kafka/client/sockets.ts";
import { describe, it } from "../../support/bdd.ts";
import { produce } from "./support.ts";

/** Not a loopback address, yet it leads only to this machine, where the test holds the port. */
const BEYOND = "0.0.0.0";
const REFUSED = {
  name: "UsageError",
  message: /^(?!.*hunter2).*cleartext.*--allow-cleartext-login/,
};
const PLAIN = { mechanism: "plain", username: "ana", password: "hunter2" };
const OAUTH = { mechanism: "oauthbearer", oauthBearerProvider: () => ({ value: "hunter2" }) };

function listener() {
  const server = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const seen = { port: server.addr.port, connections: 0, [Symbol.dispose]: () => server.close() };
  (async () => {
    for await (const connection of server) seen.connections++, connection.close();
  })();
  return seen;
}

describe("a password or a token without TLS", () => {
  it("goes to no broker beyond loopback, whether it is given or advertised", async () => {
    using broker = listener();
    const { port } = broker;
    for (const sasl of [PLAIN, OAUTH]) {
      await assert.rejects(connectAdmin({ brokers: [`${BEYOND}:${port}`], sasl }), REFUSED);
      const open = socketFactory({ brokers: [`127.0.0.1:${port}`], sasl });
      assert.throws(() => open({ host: BEYOND, port }), REFUSED);
    }
    assert.equal(broker.connections, 0);
  });

  it("goes there when the command line says so", async () => {
    using broker = listener();
    const run = (...flags) =>
      produce([
        ...["-", "--brokers", `${BEYOND}:${broker.port}`, "--to", "news"],
        ...["--sasl", "plain", "--sasl-username", "ana", ...flags],
      ], { input: '{"docId":"a","text":"A"}', env: { DOCL_SASL_PASSWORD: "hunter2" } });
    const { code, lines } = await run();
    assert.deepEqual([code, broker.connections], [2, 0]);
    assert.match(lines.join(" "), REFUSED.message);
    await run("--allow-cleartext-login");
    assert.ok(broker.connections > 0);
  });

  it("is no concern on loopback, with TLS or with SCRAM", async () => {
    using broker = listener();
    const { port } = broker, brokers = [`${BEYOND}:${port}`];
    socketFactory({ brokers, sasl: PLAIN, ssl: true });
    socketFactory({ brokers, sasl: { ...PLAIN, mechanism: "scram-sha-256" } });
    const open = socketFactory({ brokers: [`localhost:${port}`], sasl: PLAIN });
    await once(open({ host: "127.0.0.1", port }).resume(), "close");
    assert.equal(broker.connections, 1);
  });

  it("goes to a registry beyond loopback only when that is allowed", () => {
    const logins = [
      { username: "ana", password: "hunter2" },
      { token: () => "hunter2" },
      { headers: { "X-Api-Key": "hunter2" } },
    ];
    // A codec makes no request until it meets a record.
    for (const login of logins) {
      assert.throws(() => registryCodec({ url: `http://${BEYOND}:8081`, ...login }), REFUSED);
      registryCodec({ url: `http://${BEYOND}:8081`, ...login, allowCleartextLogin: true });
      registryCodec({ url: `https://${BEYOND}:8081`, ...login });
      registryCodec({ url: "http://[::1]:8081", ...login });
    }
    registryCodec({ url: `http://${BEYOND}:8081` });
  });
});
