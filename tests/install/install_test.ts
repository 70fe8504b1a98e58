import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { MODEL_FOLDERS } from "../../src/model/catalogue.ts";
import { NAMES, namesIn, parseLines, ROOT, SENTENCE, succeed } from "../cli/run.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";

const deno = (args, options) => succeed(Deno.execPath(), args, options);

const isTracked = (path) => !/^\/(?:\.git|dist|tests)$/.test(path.slice(ROOT.length));

describe("installing", () => {
  const scratch = useScratch();

  /** A clone of a repository that holds the working tree, so that uncommitted work is tested too. */
  async function clone(): Promise<string> {
    const [origin, clone] = ["origin", "my clone"].map((name) => join(scratch.folder, name));
    cpSync(ROOT, origin, { recursive: true, filter: isTracked });
    const settings = [
      "user.name=test",
      "user.email=",
      "commit.gpgSign=false",
      "core.compression=0",
    ];
    const git = (...args) =>
      succeed("git", [...settings.flatMap((each) => ["-c", each]), ...args], { cwd: origin });
    await git("init");
    await git("add", ".");
    await git("commit", "--message", "All files");
    await git("update-server-info");
    // Git's dumb protocol takes any static server.
    await using server = Deno.serve(
      { hostname: "127.0.0.1", port: 0, onListen() {} },
      ({ url }) =>
        Deno.readFile(join(origin, new URL(url).pathname))
          .then((bytes) => new Response(bytes), () => new Response(null, { status: 404 })),
    );
    await git("clone", `http://127.0.0.1:${server.addr.port}/.git`, clone);
    Deno.removeSync(origin, { recursive: true });
    return clone;
  }

  /** Runs the installed command in another project's folder, where no TensorFlow addon is set up. */
  async function assertInstalled(): Promise<void> {
    scratch.write("project/package.json", "{}");
    scratch.write("project/story.txt", SENTENCE);
    const env = { DOCL_CACHE: join(scratch.folder, "cache"), INIT_CWD: ROOT };
    const docl = (...args) =>
      succeed(join(scratch.folder, "bin/docl"), args, {
        cwd: join(scratch.folder, "project"),
        env,
      });
    assert.deepEqual(parseLines(await docl("tag", "story.txt")).map(namesIn), [NAMES]);
    assert.ok(parseLines(await docl("pipeline")).some((event) => event.entities.length > 0));
    // Its package is not installed with the command, and comes when it is first used.
    const onOnnx = await docl("tag", "story.txt", "--engine", "onnx");
    assert.deepEqual(parseLines(onOnnx).map(namesIn), [NAMES]);
    assert.ok(!existsSync(env.DOCL_CACHE));
  }

  it("works with `deno install --global` from a clone of a git URL", async () => {
    const flags = ["--global", "--name", "docl", "--allow-read", "--allow-ffi", "--allow-env"];
    const args = ["install", ...flags, "--root", scratch.folder, "src/cli/main.ts"];
    await deno(args, { cwd: await clone() });
    await assertInstalled();
  });

  it("works from the package archive alone", async () => {
    const source = join(scratch.folder, "source");
    cpSync(ROOT, source, { recursive: true, filter: isTracked });
    const archive = (await deno(["task", "package"], { cwd: source })).trim();
    await succeed("tar", ["-xzf", archive], { cwd: scratch.folder });
    Deno.removeSync(source, { recursive: true });
    const cwd = join(scratch.folder, /docl-[\d.]+(?=\.tgz$)/.exec(archive)[0]);
    await deno(["task", "install"], { cwd, env: { DENO_INSTALL_ROOT: scratch.folder } });
    await assertInstalled();
    for (const task of ["setup:tensorflow", "kafka"]) {
      assert.match(await deno(["task", task, "--help"], { cwd }), new RegExp(`deno task ${task}`));
    }
  });

  it("has each bundled model in NOTICE", () => {
    const notice = Deno.readTextFileSync(join(ROOT, "NOTICE"));
    assert.deepEqual(MODEL_FOLDERS.filter((folder) => !notice.includes(`\nmodels/${folder}`)), []);
  });

  it("does not lock the TensorFlow addon, since Deno downloads all that is locked", () => {
    assert.doesNotMatch(Deno.readTextFileSync(join(ROOT, "deno.lock")), /tfjs-node/);
  });
});
