import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { NAMES, namesIn, parseLines, ROOT, SENTENCE, succeed } from "../cli/run.ts";
import { useScratch } from "../files/scratch.ts";
import { describe, it } from "../support/bdd.ts";
import { newsTopics } from "../support/topics.ts";
import { documentedPermissions } from "./permissions.ts";

const BY_PATH = pathToFileURL(join(ROOT, "mod.ts")).href;

const TEXT_AND_STREAM = `
  import { loadTagger } from "docl";
  await using tagger = await loadTagger({ engine: Deno.args[1] });
  const text = Deno.args[0];
  const print = ({ entities }) => console.log(JSON.stringify(entities.map((each) => each.text)));
  print(await tagger.tag(text));
  const messages = ReadableStream.from([{ docId: "a", text }]);
  for await (const event of messages.pipeThrough(tagger.stream())) print(event);
`;

const KAFKA = `
  import { kafka, runPipeline } from "docl";
  const transport = kafka({ ...JSON.parse(Deno.args[0]), drain: true });
  console.log((await runPipeline({ transport })).events);
`;

describe("another project", () => {
  const scratch = useScratch();

  function runProgram(program, { from, permissions, argument, engine = "auto" }) {
    scratch.write("deno.json", JSON.stringify({ imports: { docl: from } }));
    scratch.write("main.ts", program);
    return succeed(Deno.execPath(), ["run", ...permissions, "main.ts", argument, engine], {
      cwd: scratch.folder,
      env: { DOCL_CACHE: join(scratch.folder, "no-addon") },
    });
  }

  async function assertTags(from, documented) {
    for (const [engine, ...more] of [["auto"], ["onnx", "--allow-ffi"]]) {
      const options = { from, permissions: [...documented, ...more], argument: SENTENCE, engine };
      assert.deepEqual(parseLines(await runProgram(TEXT_AND_STREAM, options)), [NAMES, NAMES]);
    }
  }

  it("tags a text and a stream, importing by path", async () => {
    await assertTags(BY_PATH, documentedPermissions("The module, by path", { DOCL: ROOT }));
  });

  it("tags a text and a stream, importing over HTTP", async () => {
    // Deno caches modules by URL, and a port may be used again.
    const prefix = `/${crypto.randomUUID()}`;
    await using server = Deno.serve(
      { hostname: "127.0.0.1", port: 0, onListen() {} },
      ({ url }) =>
        Deno.readFile(join(ROOT, new URL(url).pathname.slice(prefix.length))).then(
          (bytes) => new Response(bytes),
          () => new Response(null, { status: 404 }),
        ),
    );
    const SERVER = `127.0.0.1:${server.addr.port}`;
    const permissions = documentedPermissions("The module, by URL", { SERVER });
    await assertTags(`http://${SERVER}${prefix}/mod.ts`, permissions);
  });

  it("tags a Kafka topic", async () => {
    await using topics = await newsTopics();
    const { brokers, from, to } = topics;
    await topics.send({ docId: "a", text: SENTENCE, last: true });
    const values = { DOCL: ROOT, BROKERS: brokers.join(",") };
    const output = await runProgram(KAFKA, {
      from: BY_PATH,
      permissions: documentedPermissions("The module, on Kafka", values),
      argument: JSON.stringify({ brokers, from, to }),
    });
    assert.equal(output, "1\n");
    assert.deepEqual((await topics.events()).map(namesIn), [NAMES]);
  });
});
