import assert from "node:assert/strict";
import { isLoopback } from "../../src/loopback.ts";
import { Guards } from "../../src/server/guards.ts";
import { startServer } from "../../src/server/server.ts";
import { docl } from "../cli/run.ts";
import { describe, it } from "../support/bdd.ts";
import { keptLog, rawConnection } from "./support.ts";

async function guarded(options = {}) {
  const logger = keptLog();
  const respond = () => new Response("secret");
  const routes = {
    "/open": { open: true, respond },
    "/data": { respond },
    "/work": { method: "POST", respond },
    "/broken": { respond: () => Promise.reject(new Error("the disk is full")) },
  };
  const server = await startServer(routes, { listen: 0, logger, ...options });
  async function status(line, headers = {}) {
    using connection = await rawConnection(server.url);
    const lines = Object.entries({ host: "localhost:1", ...headers }).map((pair) =>
      pair.join(": ")
    );
    await connection.send(`${line} HTTP/1.1\r\n${lines.join("\r\n")}\r\n\r\n`);
    return await connection.status();
  }
  return { ...server, status, logger };
}

describe("the guards", () => {
  it("answer to localhost, IP addresses and given names, and to no other Host", async () => {
    await using server = await guarded({ hosts: ["News.example:8080"] });
    for (const host of ["localhost", "LOCALHOST.:80", "127.0.0.1:1", "[::1]:1", "news.example"]) {
      assert.equal(await server.status("GET /data", { host }), 200, host);
    }
    for (const host of ["other.example", "localhost.other.example", "127.0.0.1.other.example"]) {
      assert.equal(await server.status("GET /open", { host }), 403, host);
    }
  });

  it("refuse another site's page, but let a link from it be followed", async () => {
    await using server = await guarded();
    const from = (site, dest = "empty") => ({ "sec-fetch-site": site, "sec-fetch-dest": dest });
    for (
      const [line, headers, status] of [
        ["POST /work", { origin: "http://localhost:1" }, 200],
        ["POST /work", { origin: "http://localhost:2" }, 403],
        ["POST /work", { origin: "null" }, 403],
        ["OPTIONS /work", { origin: "https://other.example" }, 403],
        ["POST /work", { ...from("same-origin"), origin: "https://proxy.example" }, 200],
        ["POST /work", from("cross-site", "document"), 403],
        ["GET /data", from("same-site", "script"), 403],
        ["GET /open", from("cross-site", "iframe"), 403],
        ["GET /open", from("cross-site", "document"), 200],
      ]
    ) assert.equal(await server.status(line, headers), status, line + JSON.stringify(headers));
    const { headers } = await fetch(`${server.url}/data`, { method: "HEAD" });
    assert.ok(![...headers.keys()].some((name) => name.startsWith("access-control")));
    assert.match(headers.get("content-security-policy"), /frame-ancestors 'none'/);
  });

  it("want the token for all but open routes", async () => {
    await using server = await guarded({ token: "s3cret" });
    assert.equal(await server.status("GET /open"), 200);
    assert.equal(await server.status("GET /data", { authorization: "bearer s3cret" }), 200);
    for (const authorization of ["", "s3cret", "Bearer s3cre", "Bearer s3cret2", "Basic s3cret"]) {
      assert.equal(await server.status("GET /data", { authorization }), 401, authorization);
    }
    await assert.rejects(() => guarded({ token: "two words" }), /printable ASCII/);
  });

  it("let no server start beyond loopback without a token, unless it is to be open", async () => {
    for (const hostname of ["0.0.0.0", "::", "news.example"]) {
      assert.throws(() => new Guards(hostname, {}), /DOCL_TOKEN.*--allow-anonymous/);
      new Guards(hostname, { token: "s3cret" });
      new Guards(hostname, { allowAnonymous: true });
    }
    for (const command of [["serve"], ["watch", "--sample"]]) {
      const { code, stderr } = await docl([...command, "--listen", "0.0.0.0:0"]);
      assert.match(stderr, /anyone on the network could use this server/);
      assert.equal(code, 2);
    }
  });

  it("name an address that is taken", async () => {
    await using server = await guarded();
    await assert.rejects(
      guarded({ listen: new URL(server.url).port }),
      /cannot listen on 127.*in use/,
    );
  });

  it("know which addresses only this machine can reach", () => {
    assert.ok(["127.0.0.1", "127.8.0.3", "::1"].every(isLoopback));
    assert.ok(!["0.0.0.0", "::", "192.0.2.7", "127.0.0.1.example"].some(isLoopback));
  });

  it("give errors as JSON, and keep a failure's cause for the log", async () => {
    await using server = await guarded();
    const errorAt = async (path) => (await (await fetch(server.url + path)).json()).error;
    assert.equal((await errorAt("/constructor")).code, "not-found");
    assert.equal((await errorAt("/work")).code, "wrong-method");
    assert.doesNotMatch((await errorAt("/broken")).message, /disk/);
    assert.match(server.logger.lines.join("\n"), /^[^\n]*the disk is full[^\n]*$/);
  });
});
