// No container engine is needed: the Dockerfile's steps and the Compose file's commands are run as
// they are written, in a clean folder that stands for the image.
// deno-lint-ignore-file no-import-prefix
import assert from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { parse } from "npm:yaml@2.9.1";
import { freePorts } from "../../tools/kafka/cluster.ts";
import { waitFor } from "../../tools/kafka/pipeline_process.ts";
import { NAMES, namesIn, parseLines, ROOT, run, SENTENCE, start, succeed } from "../cli/run.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";
import { testBroker, uniqueName } from "../support/broker.ts";

const read = (name) => Deno.readTextFileSync(join(ROOT, name));

/** Follows the Dockerfile with `root` for `/`, and gives the image's settings. */
async function build(root: string) {
  const ignored = read(".dockerignore").trim().split("\n").map((name) => join(ROOT, name));
  const image = { env: {} };
  for (
    const [, word, rest] of read("Dockerfile").replaceAll("\\\n", "").matchAll(/^([A-Z]+) (.*)/gm)
  ) {
    if (word === "WORKDIR") Deno.mkdirSync(image.cwd = join(root, rest), { recursive: true });
    else if (word === "RUN") await succeed("sh", ["-c", rest], image);
    else if (word === "COPY") {
      const source = rest.startsWith("--from") ? join(root, rest.split(" ")[1]) : ROOT;
      cpSync(source, image.cwd, { recursive: true, filter: (path) => !ignored.includes(path) });
    } else if (word === "ENV") {
      for (const [name, value] of rest.split(" ").map((pair) => pair.split("="))) {
        image.env[name] = value.replace(/^\//, `${root}/`).replace("$PATH", Deno.env.get("PATH"));
      }
    } else image[word] = rest;
  }
  Deno.removeSync(join(root, "source"), { recursive: true });
  return image;
}

describe("the container", () => {
  const scratch = useScratch();

  it("holds the commercial package, and takes the sample news through Kafka to the page", async () => {
    const image = await build(scratch.folder), { cwd } = image;
    assert.match(image.USER, /^[1-9]/);
    const models = readdirSync(join(cwd, "models"));
    assert.deepEqual(models.filter((name) => /news-en|accurate|open/.test(name)), ["open"]);
    const docl = join(image.env.DENO_INSTALL_ROOT, "bin", JSON.parse(image.ENTRYPOINT)[0]);
    const tag = ["tag", "--format", "jsonl", "--text", SENTENCE];
    const [event] = parseLines(await succeed(docl, tag, image));
    assert.deepEqual([event.model.split("@")[0], namesIn(event)], ["open", [...NAMES, "Monday"]]);
    assert.match(
      (await run(docl, [...tag, "--model", "fast"], image)).stderr,
      /research only; use open/,
    );

    const { services } = parse(read("compose.yaml"), { merge: true });
    const prefix = uniqueName("compose"), { brokers } = await testBroker();
    await using running = new AsyncDisposableStack();
    function settingsOf(name) {
      const { command, environment } = services[name];
      const here = { DOCL_BROKERS: brokers.join(), DOCL_LISTEN: `127.0.0.1:${freePorts(1)[0]}` };
      const args = command.replace(/(?<=--(from|to) )/g, `${prefix}-`).split(" ");
      return { args, cwd, env: { ...image.env, ...environment, ...here } };
    }
    async function up(name) {
      const own = services[name].healthcheck?.test.replaceAll("$$", "$");
      const settings = settingsOf(name), check = ["-c", own ?? image.HEALTHCHECK.split("CMD ")[1]];
      const isHealthy = async () => (await run("sh", check, settings)).code === 0;
      assert.equal(await isHealthy(), false);
      running.adopt(start(docl, settings.args, settings), async (child) => {
        child.kill();
        await child.stdin.close();
        const { success, stderr } = await child.output();
        assert.ok(success, new TextDecoder().decode(stderr));
      });
      await waitFor(`${name} to be healthy`, isHealthy, { limitMs: 60_000 });
      return `http://${settings.env.DOCL_LISTEN}`;
    }
    const sample = settingsOf("sample");
    await succeed(docl, sample.args, sample);
    await up("pipeline");
    const page = await up("page");
    const { id } = parseLines(read("fixtures/newsroom.jsonl"))[0];
    const article = async () => await (await fetch(`${page}/article?docId=${id}`)).text();
    await waitFor("the article", async () => /Mara Okafor/.test(await article()), {
      limitMs: 90_000,
    });
  });
});
