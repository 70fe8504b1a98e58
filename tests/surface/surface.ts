// Reads the public surface of a checkout. Each part is a flat list, so a removal is one missing line.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { fakeTagger } from "../support/fake_tagger.ts";

const load = (root: string, path: string) => import(pathToFileURL(join(root, path)).href);

/** `tag`, `tag --format VALUE`, `tag --format=html`, and `pipeline --drain` for a switch. */
export async function commandsOf(root: string): Promise<string[]> {
  const lines = [];
  for (const { name: file } of Deno.readDirSync(join(root, "src/cli/commands"))) {
    const name = file.replace(".ts", "");
    const { flags } = (await load(root, `src/cli/commands/${file}`)).default;
    lines.push(name);
    for (const [flag, { value, choices = [] }] of Object.entries(flags)) {
      lines.push(`${name} --${flag}${value ? " VALUE" : ""}`);
      lines.push(...choices.map((choice) => `${name} --${flag}=${choice}`));
    }
  }
  return lines.sort();
}

/** `document-event.entities[].text: string`, and the same with `is required` where it is. */
export function fieldsOf(root: string): string[] {
  function* walk(schema, path: string): Generator<string> {
    if (schema.type) yield `${path}: ${schema.type}`;
    for (const value of schema.enum ?? schema.examples ?? [schema.const ?? []].flat()) {
      yield `${path} = ${value}`;
    }
    for (const name of schema.required ?? []) yield `${path}.${name} is required`;
    for (const [name, each] of Object.entries(schema.properties ?? {})) {
      yield `${path}.${name}`;
      yield* walk(each, `${path}.${name}`);
    }
    if (schema.items) yield* walk(schema.items, `${path}[]`);
  }
  return ["message", "document-event", "entity-event", "dead-letter"].flatMap((name) => {
    const schema = JSON.parse(Deno.readTextFileSync(join(root, `schemas/${name}.json`)));
    // Requiring less of a message breaks nobody.
    return [...walk(schema, name)].filter((line) => !/^message\..* is required$/.test(line));
  });
}

/** The routes and the metrics of a pipeline that has published an event and waits for more. */
export async function monitorOf(root: string): Promise<string[]> {
  const { runPipeline, createLogger } = await load(root, "mod.ts");
  const lines = [];
  const published = Promise.withResolvers();
  let url;
  async function* read() {
    const value = JSON.stringify({ docId: "a", text: "Rain fell.", last: true });
    yield { records: [{ offset: 0, position: { index: 0 }, value }], lag: 0 };
    await published.promise;
    for (const route of ["/healthz", "/readyz", "/metrics"]) {
      const response = await fetch(url + route);
      lines.push(`${route} ${response.status} ${response.headers.get("content-type")}`);
      const text = await response.text();
      lines.push(...text.match(/^# TYPE .*|^docl_\S+/gm) ?? []);
    }
  }
  await runPipeline({
    transport: {
      run({ process, setReady }) {
        setReady(true);
        return process({ name: "feed", read, publish: () => Promise.resolve(published.resolve()) });
      },
    },
    tagger: fakeTagger({ model: "none" }),
    listen: 0,
    logger: createLogger({ format: "json", write: (line) => url ??= JSON.parse(line).url }),
  });
  return lines;
}
