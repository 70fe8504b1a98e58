// Apicurio Registry and Confluent's Python serialisers, set up in docl's cache folder on first use.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { cacheDir } from "../../src/cache_dir.ts";
import { runVisibly } from "../programs.ts";

/** Maven Central has this release as an archive that runs as it is. */
const APICURIO = "2.3.1.Final";
const COPY = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy";
const CONFLUENT = "2.16.2";
const PROTOC = "grpcio-tools==1.86.0";
const START_MS = 180_000;

/** Runs `install` unless it has once finished in this folder. */
async function installed(
  name: string,
  install: (folder: string) => Promise<void>,
): Promise<string> {
  const folder = cacheDir("registry", name), done = join(folder, "installed");
  if (existsSync(done)) return folder;
  await Deno.mkdir(folder, { recursive: true });
  await install(folder);
  await Deno.writeTextFile(done, "");
  return folder;
}

/** A Python that has Confluent's serialisers, and `protoc` as a module. */
export async function confluentPython(): Promise<string> {
  const python = (folder: string) => join(folder, "bin", "python");
  return python(
    await installed(`confluent-${CONFLUENT}`, async (folder) => {
      await runVisibly("python3", ["-m", "venv", folder], { install: "Python 3, with venv" });
      const packages = [`confluent-kafka[avro,json,protobuf]==${CONFLUENT}`, PROTOC];
      await runVisibly(python(folder), ["-m", "pip", "install", "--quiet", ...packages]);
    }),
  );
}

/** A registry that keeps its schemas in memory. `url` is its Confluent-compatible API. */
export async function startApicurio(): Promise<{ url: string } & AsyncDisposable> {
  const name = `apicurio-registry-app-${APICURIO}`;
  const folder = await installed(name, async (cwd) => {
    const artifact = `-Dartifact=io.apicurio:apicurio-registry-app:${APICURIO}:tar.gz:all`;
    const args = ["--batch-mode", "--quiet", COPY, artifact, `-DoutputDirectory=${cwd}`];
    await runVisibly("mvn", args, { cwd, install: "Maven" });
    await runVisibly("tar", ["-xzf", `${name}-all.tar.gz`], { cwd });
    await Deno.remove(join(cwd, `${name}-all.tar.gz`));
  });
  const probe = Deno.listen({ hostname: "127.0.0.1", port: 0 }), { port } = probe.addr;
  probe.close();
  const child = new Deno.Command("java", {
    args: [
      ...["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m"],
      ...["-Dquarkus.http.host=127.0.0.1", `-Dquarkus.http.port=${port}`],
      ...["-jar", join(folder, `${name}-runner.jar`)],
    ],
    stdout: "null",
  }).spawn();
  let isRunning = true;
  const ended = child.status.then(() => void (isRunning = false));
  const stop = () => (isRunning && child.kill("SIGKILL"), ended);

  const url = `http://127.0.0.1:${port}/apis/ccompat/v6`;
  for (const deadline = Date.now() + START_MS; isRunning && Date.now() < deadline;) {
    const response = await fetch(`${url}/subjects`).catch(() => undefined);
    await response?.body?.cancel();
    if (response?.ok) return { url, [Symbol.asyncDispose]: stop };
    await sleep(200);
  }
  await stop();
  throw new Error("Apicurio Registry did not start");
}
