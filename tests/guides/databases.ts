// Real databases, each in a folder of its own. `deno task test` puts their programs on the PATH.

import { join } from "node:path";
import { ROOT } from "../cli/run.ts";

const sqlFile = (name) => join(ROOT, "docs/guides/answers", name);
const ENV = { TZ: "UTC", PGTZ: "GMT", LC_ALL: "C" };
/** Postgres refuses to run as root, so there its server is run as this user. */
const NOBODY = 65534;

async function run(program, args, options = {}) {
  const { success, stdout, stderr } = await new Deno.Command(program, {
    args,
    env: ENV,
    ...options,
  })
    .output();
  const [out, errors] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  if (!success) throw new Error(`${program} ${args.join(" ")} failed:\n${out}${errors}`);
  return out;
}

/** `client` runs the database's own client in `folder`. */
function database(folder, { client, load, separated, stop = () => {} }) {
  return {
    /** Loads events, as the guide's commands do. */
    async load(events) {
      const lines = events.map((event) => `${JSON.stringify(event)}\n`);
      await Deno.writeTextFile(join(folder, "events.jsonl"), lines.join(""));
      for (const name of [load, "answers.sql"]) await client("-f", sqlFile(name));
    },
    /** Each row as one text, with truth values and numbers written alike for both databases. */
    async query(sql) {
      const plain = (cell) => ({ t: "true", f: "false" })[cell] ?? cell.replace(/\.0$/, "");
      return (await client(...separated, "-c", sql)).split("\n").filter(Boolean)
        .map((row) => row.split("|").map(plain).join("|"));
    },
    async [Symbol.asyncDispose]() {
      await stop();
      await Deno.remove(folder, { recursive: true });
    },
  };
}

export async function duckdb() {
  const folder = await Deno.makeTempDir({ prefix: "docl-" });
  return database(folder, {
    client: (...args) => run("duckdb", ["news.db", "-bail", ...args], { cwd: folder }),
    load: "duckdb.sql",
    separated: ["-list", "-noheader", "-nullvalue", ""],
  });
}

/** A server that listens only on a socket in its folder. */
export async function postgres() {
  const folder = await Deno.makeTempDir({ prefix: "docl-" }), data = join(folder, "data");
  const isRoot = Deno.uid() === 0;
  if (isRoot) await Deno.chown(folder, NOBODY, NOBODY);
  const server = (program, ...args) =>
    run(program, ["-D", data, ...args], {
      cwd: folder,
      ...isRoot && { uid: NOBODY, gid: NOBODY },
    });
  await server("initdb", "--no-sync", "--username=docl", "--encoding=UTF8");
  const settings = `-k '${folder}' -c listen_addresses= -c fsync=off`;
  await server("pg_ctl", "--log", join(folder, "log"), "-o", settings, "start");
  const psql = [
    "-Xq",
    "-v",
    "ON_ERROR_STOP=1",
    "-h",
    folder,
    "-p",
    "5432",
    "-U",
    "docl",
    "postgres",
  ];
  return database(folder, {
    client: (...args) => run("psql", [...psql, ...args], { cwd: folder }),
    load: "postgres.sql",
    separated: ["-At"],
    stop: () => server("pg_ctl", "--mode=immediate", "stop"),
  });
}
