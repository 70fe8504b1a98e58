import assert from "node:assert/strict";
import { join } from "node:path";
import { connectAdmin } from "../../../src/transports/kafka/client/connection.ts";
import { ensureTopic, partitionCount } from "../../../src/transports/kafka/client/topics.ts";
import { afterEach, beforeEach, describe, it } from "../../support/bdd.ts";

function kafkaTask(args, env = {}) {
  const script = import.meta.resolve("../../../tools/kafka.ts");
  const options = { args: ["run", "-qA", script, ...args], env, stdout: "piped", stderr: "piped" };
  return new Deno.Command(Deno.execPath(), options).spawn();
}

async function complaintOf(child) {
  const { code, stderr } = await child.output();
  assert.equal(code, 1);
  return new TextDecoder().decode(stderr);
}

describe("deno task kafka", () => {
  let folder;
  beforeEach(async () => folder = await Deno.makeTempDir());
  afterEach(() => Deno.remove(folder, { recursive: true }));

  const pretendJava = (version) =>
    Deno.writeTextFile(join(folder, "java"), `#!/bin/sh\necho 'openjdk version "${version}"' >&2`, {
      mode: 0o755,
    });
  const onlyThisFolder = () => ({ PATH: folder, JAVA_HOME: "", DOCL_CACHE: folder });

  it("says what to install when Java is missing or old", async () => {
    assert.match(await complaintOf(kafkaTask([], onlyThisFolder())), /not found. Install Java 17/);
    await pretendJava("1.8.0_402");
    assert.match(await complaintOf(kafkaTask([], onlyThisFolder())), /on Java 8. Install Java 17/);
  });

  it("says what to install when Maven is missing", async () => {
    await pretendJava("21.0.2");
    assert.match(await complaintOf(kafkaTask([], onlyThisFolder())), /not found. Install Maven/);
  });

  it("says when its port is taken", async () => {
    using taken = Deno.listen({ hostname: "127.0.0.1", port: 0 });
    assert.match(await complaintOf(kafkaTask(["--port", `${taken.addr.port}`])), /is in use/);
  });

  it("prints its address, takes its broker with it, and keeps topics with --data", async () => {
    async function whileRunning(use) {
      const child = kafkaTask(["--port", "0", "--data", folder]);
      const { value } = await child.stdout.getReader().read();
      const connection = { brokers: [new TextDecoder().decode(value).trim()] };
      try {
        await using admin = await connectAdmin(connection);
        await use(admin);
      } finally {
        child.kill("SIGTERM");
        assert.equal((await child.status).code, 0);
      }
      await assert.rejects(connectAdmin(connection), /nothing is listening/);
    }
    await whileRunning((admin) => ensureTopic(admin, "kept", { partitions: 2 }));
    await whileRunning(async (admin) => assert.equal(await partitionCount(admin, "kept"), 2));
  });
});
