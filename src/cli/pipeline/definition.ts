import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { messageOf, UsageError } from "../../errors.ts";
import { FileError } from "../../files/file_error.ts";
import { type PipelineOptions, pipelineSchema } from "../../pipeline.ts";
import { checkSettings } from "../../stream/settings.ts";
import { userPath } from "../paths.ts";

/** The options of `runPipeline`. Flags may supply the transport. */
export type Definition = Partial<PipelineOptions>;

export async function loadDefinition(name: string): Promise<Definition> {
  if (!/\.m?[jt]s$/.test(name)) {
    throw new UsageError(
      `a definition is a .ts or .js file; to read messages from ${name}, use --input ${name}`,
    );
  }
  const path = resolve(userPath(name));
  await Deno.stat(path).catch((error) => Promise.reject(FileError.from(error, name)));
  const { default: definition } = await import(pathToFileURL(path).href).catch((cause) => {
    throw new UsageError(`cannot load ${name}: ${messageOf(cause)}`, { cause });
  });
  if (definition === undefined) {
    throw new UsageError(`${name} must export the options of runPipeline as its default`);
  }
  checkSettings(pipelineSchema.partial({ transport: true }), definition, name);
  return definition;
}
