// Sets up what the tests need, programs, the TensorFlow addon and a Kafka broker, and runs them all.
// `--std` runs them on @std/testing. Other arguments go to `deno test`, such as a file to run.

import { messageOf } from "../src/errors.ts";
import { startCluster } from "./kafka/cluster.ts";
import { provideTestPrograms } from "./test_programs.ts";

const ROOT = new URL("..", import.meta.url);

/** Test models are so small that more threads only get in one another's way. */
const TENSORFLOW_SETTINGS = { TF_NUM_INTRAOP_THREADS: "1", TF_NUM_INTEROP_THREADS: "1" };

/** These mostly wait for brokers, so they run beside the others. */
const WAITING = ["tests/chaos", "tests/kafka", "tests/registry"];

const start = (args: string[], options: Deno.CommandOptions = {}) =>
  new Deno.Command(Deno.execPath(), { args, cwd: ROOT, stdin: "null", ...options }).spawn();

async function deno(args: string[], env: Record<string, string> = {}): Promise<number> {
  return (await start(args, { env }).status).code;
}

/** An import map that puts @std/testing in the place of node:test. */
function stdImportMap(): string {
  const support = (name: string) => new URL(`tests/support/${name}`, ROOT).href;
  const map = { imports: { [support("bdd.ts")]: support("bdd_std.ts") } };
  return `--import-map=data:application/json,${encodeURIComponent(JSON.stringify(map))}`;
}

async function main(): Promise<number> {
  const given = Deno.args.filter((arg) => arg !== "--std");
  await provideTestPrograms();
  const setUp = await deno(["task", "--quiet", "setup:tensorflow"]);
  if (setUp !== 0) return setUp;

  const named = Deno.env.get("DOCL_TEST_BROKERS");
  await using cluster = named ? undefined : await startCluster();
  const env = { ...TENSORFLOW_SETTINGS, DOCL_TEST_BROKERS: named ?? cluster!.brokers.join() };
  const test = ["test", "--allow-all", "--no-check"];
  const library = Deno.args.includes("--std") ? [stdImportMap(), "--no-lock"] : [];
  if (given.length > 0) return await deno([...test, ...library, ...given], env);
  const waiting = start([...test, ...library, ...WAITING], { env, stdout: "piped" }).output();
  const codes = [
    // The examples in the module's documentation.
    await deno([...test, "--doc", "mod.ts", "src"], env),
    await deno([...test, ...library, `--ignore=${WAITING.join()}`, "tests"], env),
  ];
  const { stdout, code } = await waiting;
  console.log(new TextDecoder().decode(stdout));
  return Math.max(code, ...codes);
}

Deno.exit(
  await main().catch((error) => {
    console.error(`Cannot run the tests: ${messageOf(error)}`);
    return 1;
  }),
);
