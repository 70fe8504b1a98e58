import assert from "node:assert/strict";
import { connectAdmin } from "../../../src/transports/kafka/client/connection.ts";
import { loadKafkaJS } from "../../../src/transports/kafka/client/load.ts";
import { requireTopic } from "../../../src/transports/kafka/client/topics.ts";
import { KeyedWriter } from "../../../src/transports/kafka/client/writer.ts";
import { createLogger } from "../../../src/log.ts";
import { describe, it } from "../../support/bdd.ts";
import { uniqueName } from "../../support/broker.ts";
import { bearerToken, PASSPHRASE, PASSWORD, startSecureBroker, USERNAME } from "./secure_broker.ts";
import { newTopic, produce, readUntil } from "./support.ts";

const broker = await startSecureBroker();
const { TLS, MUTUAL, LOGIN } = broker.listeners;
const ssl = { ca: broker.pem("authority.pem") };
const MESSAGE = '{"docId":"a1","text":"Ines Marlowe opened the harbour."}';

const login = (mechanism, password = PASSWORD) => ({
  brokers: LOGIN,
  ssl,
  sasl: { mechanism, username: USERNAME, password },
});
const withToken = (oauthBearerProvider) => ({
  brokers: LOGIN,
  ssl,
  sasl: { mechanism: "oauthbearer", oauthBearerProvider },
});
const withCertificate = (name, key = name) => ({
  brokers: MUTUAL,
  ssl: { ...ssl, cert: broker.pem(`${name}.pem`), key: broker.pem(`${key}.key`) },
});

function produceWith(brokers, flags, { topic = "unused", env } = {}) {
  const trust = ["--tls-ca", broker.path("authority.pem")];
  const args = ["-", "--brokers", brokers.join(), "--to", topic, ...trust, ...flags];
  return produce(args, { input: MESSAGE, env });
}

async function assertArrived(connection, topic) {
  assert.equal((await readUntil(connection, topic, () => true))[0].value, MESSAGE);
}

/** Writes through the command line's flags, and reads back through the module's options. */
async function assertRoundTrip(connection, flags, env) {
  const topic = uniqueName("secure");
  const result = await produceWith(connection.brokers, flags, { topic, env });
  assert.deepEqual(result, { code: 0, lines: [`Sent 1 message to ${topic}`] });
  await assertArrived(connection, topic);
}

describe("a secured broker", () => {
  it("is reached over TLS", () => assertRoundTrip({ brokers: TLS, ssl }, []));

  it("is reached over mutual TLS, with an encrypted key", () => {
    const flags = [
      "--tls-cert",
      broker.path("client.pem"),
      "--tls-key",
      broker.path("encrypted.key"),
    ];
    return assertRoundTrip(withCertificate("client"), flags, { DOCL_TLS_PASSPHRASE: PASSPHRASE });
  });

  for (const mechanism of ["plain", "scram-sha-256"]) {
    it(`takes ${mechanism} over TLS, with the password in the environment`, () => {
      const flags = ["--sasl", mechanism, "--sasl-username", USERNAME];
      return assertRoundTrip(login(mechanism), flags, { DOCL_SASL_PASSWORD: PASSWORD });
    });
  }

  it("takes scram-sha-512 over TLS, with the password in a file that Windows saved", async () => {
    await Deno.writeTextFile(broker.path("password"), `\ufeff${PASSWORD}\r\n`);
    await assertRoundTrip(
      login("scram-sha-512"),
      ["--sasl-password-file", broker.path("password")],
      {
        DOCL_SASL: "scram-sha-512",
        DOCL_SASL_USERNAME: USERNAME,
      },
    );
  });

  it("takes an OAuth token", async () => {
    const connection = withToken(() =>
      Promise.resolve({ value: bearerToken({ secondsLeft: 600 }) })
    );
    await using writer = await KeyedWriter.open(connection, { topic: uniqueName("oauth") });
    await writer.write([{ key: "a1", value: MESSAGE }]);
    await assertArrived(connection, writer.topic);
  });
});

describe("a wrong setting", () => {
  const expired = () => Promise.resolve({ value: bearerToken({ secondsLeft: -600 }) });
  const mistakes = {
    "PLAIN password": [login("plain", "wrong"), /refused the name or the password of "newsroom"/],
    "SCRAM password": [login("scram-sha-512", "wrong"), /refused the name or the password/],
    "token": [withToken(expired), /refused the OAuth token/],
    "use of SASL": [{ ...login("plain"), brokers: TLS }, /does not expect SASL/],
    "authority": [{ brokers: TLS, ssl: true }, /Cannot trust the certificate.*--tls-ca/],
    "host name": [
      { brokers: [TLS[0].replace("127.0.0.1", "localhost")], ssl },
      /another host name/,
    ],
  };
  for (const [name, [connection, message]] of Object.entries(mistakes)) {
    it(`is named, and not waited out: the ${name}`, async () => {
      await assert.rejects(connectAdmin(connection), { message, transient: false });
    });
  }

  it("gets a hint when the broker only hangs up", async () => {
    await assert.rejects(connectAdmin({ brokers: TLS }), /whether it expects .*TLS \(--tls\)/);
    await assert.rejects(connectAdmin({ brokers: LOGIN, ssl }), /whether it expects SASL/);
    await assert.rejects(connectAdmin({ brokers: broker.brokers, ssl }), /without TLS/);
    for (const connection of [withCertificate("stranger"), { brokers: MUTUAL, ssl }]) {
      await assert.rejects(connectAdmin(connection), /a client certificate that it trusts/);
    }
  });

  it("is found before connecting, when it is in a key", async () => {
    await assert.rejects(connectAdmin(withCertificate("client", "broker")), /another certificate/);
    await assert.rejects(connectAdmin(withCertificate("client", "encrypted")), /passphrase/);
    await assert.rejects(connectAdmin({ brokers: TLS, ssl: { ca: "ca.pem" } }), /expected PEM/);
  });

  it("is one line on the command line", async () => {
    const flags = ["--sasl", "plain", "--sasl-username", USERNAME];
    assert.deepEqual(await produceWith(LOGIN, flags, { env: { DOCL_SASL_PASSWORD: "wrong" } }), {
      code: 1,
      lines: [`docl: Kafka at ${LOGIN[0]} refused the name or the password of "newsroom" (PLAIN).`],
    });
    assert.deepEqual(await produceWith(LOGIN, flags), {
      code: 2,
      lines: ["docl: --sasl needs a password, in DOCL_SASL_PASSWORD or --sasl-password-file"],
    });
  });

  it("names a topic that the user may not see", async () => {
    const topic = await newTopic({ brokers: broker.brokers });
    const acl = await loadKafkaJS();
    await using owner = await connectAdmin({ brokers: broker.brokers });
    await owner.createAcls({
      acl: [{
        resourceType: acl.AclResourceTypes.TOPIC,
        resourceName: topic,
        resourcePatternType: acl.ResourcePatternTypes.LITERAL,
        principal: `User:${USERNAME}`,
        host: "*",
        operation: acl.AclOperationTypes.ALL,
        permissionType: acl.AclPermissionTypes.DENY,
      }],
    });
    await using user = await connectAdmin(login("plain"));
    await assert.rejects(requireTopic(user, topic), new RegExp(`refused access to .*${topic}`));
  });
});

describe("secrets", () => {
  it("reach neither the log nor an error, even with KafkaJS's own debugging on", async () => {
    const written = [];
    const logger = createLogger({ level: "debug", write: (line) => written.push(line) });
    const token = bearerToken({ secondsLeft: -600 });
    const connections = [
      login("plain"),
      login("plain", `${PASSWORD}!`),
      login("scram-sha-256", `${PASSWORD}!`),
      login("unknown"),
      withToken(() => Promise.resolve({ value: token })),
    ];
    const debugging = { KAFKAJS_LOG_LEVEL: "debug", KAFKAJS_DEBUG_PROTOCOL_BUFFERS: "1" };
    Object.entries(debugging).forEach(([name, value]) => Deno.env.set(name, value));
    try {
      for (const connection of connections) {
        await connectAdmin(connection, logger).then(
          (admin) => admin.disconnect(),
          (error) => written.push(Deno.inspect(error, { depth: 10 })),
        );
      }
    } finally {
      Object.keys(debugging).forEach((name) => Deno.env.delete(name));
    }
    assert.ok(written.some((line) => /debug KafkaJS.*authentication failed/i.test(line)));
    for (const secret of [PASSWORD, token]) assert.ok(!written.join().includes(secret));
  });
});
