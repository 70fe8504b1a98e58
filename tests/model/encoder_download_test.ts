import assert from "node:assert/strict";
import { createServer } from "node:http";
import { join } from "node:path";
import { downloadEncoder } from "../../src/model/encoder_download.ts";
import { sha256 } from "../../src/model/folder.ts";
import { useScratch } from "../files/scratch.ts";
import { afterEach, beforeEach, describe, it } from "../support/bdd.ts";
import { useCache } from "../support/tiny_encoder.ts";

const FILE = Uint8Array.from({ length: 9000 }, (_, i) => i * i % 251);
const CHECKSUMS = { weights: sha256(FILE) };

/** Answers as the hub does. With `most`, it cuts the connection after that many bytes. */
function send(request, response, { ranges = true, most = Infinity } = {}) {
  const [, first = 0, last] = ranges && /bytes=(\d+)-(\d*)/.exec(request.headers.range) || [];
  const body = FILE.subarray(Number(first), last ? Number(last) + 1 : undefined);
  response.writeHead(ranges ? 206 : 200, {
    "content-length": body.length,
    ...ranges &&
      { "content-range": `bytes ${first}-${Number(first) + body.length - 1}/${FILE.length}` },
  });
  if (body.length <= most) return response.end(body);
  response.write(body.subarray(0, most), () => setTimeout(() => response.destroy(), 20));
}

async function listen(answer) {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.headers);
    answer(request, response, asked.length);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${server.address().port}`;
  Deno.env.set("HF_ENDPOINT", url);
  return {
    url,
    asked,
    ranges: () => asked.map(({ range }) => range.slice("bytes=".length)),
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}

describe("downloading an encoder", () => {
  const scratch = useScratch();
  let cache;
  beforeEach(() => {
    cache = useCache(scratch.folder);
    for (const name of ["config.json", "tokenizer.json"]) scratch.write(`tiny/${name}`, "{}");
  });
  afterEach(() => {
    cache[Symbol.dispose]();
    for (const name of ["HF_ENDPOINT", "HF_TOKEN"]) Deno.env.delete(name);
  });

  async function download(options = {}) {
    const folder = join(scratch.folder, "tiny");
    await downloadEncoder("tests/tiny", folder, { sha256: CHECKSUMS, retryMs: 1, ...options });
    assert.deepEqual(Deno.readFileSync(join(folder, "model.safetensors")), FILE);
  }

  it("retries 429 and 5xx, as late as the hub asks, and says so", async () => {
    using _ = await listen((request, response, count) => {
      const refusal = [[429, { "retry-after": "1" }], [500], [503]][count - 1];
      return refusal ? response.writeHead(...refusal).end() : send(request, response);
    });
    const said = [];
    await download({ logger: { warn: (_, { reason }) => said.push([reason, Date.now()]) } });
    assert.deepEqual(said.map(([reason]) => /\d+/.exec(reason)[0]), ["429", "500", "503"]);
    assert.ok(said[1][1] - said[0][1] >= 990);
  });

  it("gives up on a hub that stays busy, and at once on a refusal", async () => {
    for (const [status, requests] of [[503, 7], [404, 1], [401, 1]]) {
      using hub = await listen((_, response) => response.writeHead(status).end());
      await assert.rejects(download(), new RegExp(`answered ${status} for model.safetensors`));
      assert.equal(hub.asked.length, requests);
    }
  });

  it("resumes after each cut, however many there are", async () => {
    using hub = await listen((request, response) => send(request, response, { most: 1000 }));
    await download();
    assert.deepEqual(hub.ranges(), ["0-0", ...Array.from({ length: 9 }, (_, i) => `${i * 1e3}-`)]);
  });

  it("resumes where an earlier run stopped, and starts again if what it left is damaged", async () => {
    using hub = await listen((request, response) => send(request, response, { most: 5000 }));
    const stop = new AbortController();
    const onDownload = (_, bytes) => bytes === 5000 && stop.abort(new Error("enough"));
    await assert.rejects(download({ signal: stop.signal, onDownload }), /enough/);
    await download();
    assert.deepEqual(hub.ranges(), ["0-0", "0-", "0-0", "5000-"]);

    Deno.removeSync(join(scratch.folder, "tiny/model.safetensors"));
    scratch.write(`encoders/.partial/${CHECKSUMS.weights}.partial`, new Uint8Array(6000));
    await download();
    assert.deepEqual(hub.ranges().slice(4), ["0-0", "6000-", "0-", "5000-"]);
  });

  it("works with a mirror that ignores ranges, also after a cut", async () => {
    using hub = await listen((request, response, count) =>
      send(request, response, { ranges: false, most: count === 1 ? 4000 : Infinity })
    );
    await download({ sha256: undefined });
    assert.equal(hub.asked.length, 2);
  });

  it("gives a mirror its own token, and not the store that it redirects to", async () => {
    using store = await listen((request, response) => send(request, response));
    using mirror = await listen((_, response) =>
      response.writeHead(302, { location: store.url }).end()
    );
    Deno.env.set("HF_TOKEN", "mirror-key\n");
    await download();
    assert.ok(mirror.asked.every(({ authorization }) => authorization === "Bearer mirror-key"));
    assert.ok(store.asked.every(({ authorization }) => authorization === undefined));
  });

  it("uses a password in the mirror's address, and never shows it", async () => {
    using hub = await listen((_, response) => response.writeHead(403).end());
    Deno.env.set("HF_ENDPOINT", hub.url.replace("//", "//me:secret@"));
    await assert.rejects(
      download(),
      ({ message }) => /403/.test(message) && !/secret/.test(message),
    );
    assert.equal(hub.asked[0].authorization, `Basic ${btoa("me:secret")}`);
  });

  it("fetches a file once when two ask for it together", async () => {
    using hub = await listen((request, response) => send(request, response));
    await Promise.all([download(), download()]);
    assert.deepEqual(hub.ranges(), ["0-0", "0-"]);
  });
});
