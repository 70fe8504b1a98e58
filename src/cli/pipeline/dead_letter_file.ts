import { closeSync, existsSync, fstatSync, openSync, readSync, writeFileSync } from "node:fs";
import { UsageError } from "../../errors.ts";
import { FileError } from "../../files/file_error.ts";
import { userPath } from "../paths.ts";
import { isReadWith } from "../same_file.ts";

/** A file or folder that the run reads, and what to call it in an error. */
export interface ReadPath {
  name: string;
  path: string;
}

/** Opens `--dead-letter FILE` to add to it, unless it is one of `inputs` or lies in one. */
export async function openDeadLetterFile(
  name: string,
  inputs: ReadPath[],
): Promise<Disposable & { write(line: string): void }> {
  const path = userPath(name);
  const isNew = !existsSync(path);
  // Only a file that exists can be told from the others, whatever links lead to it.
  const file = open(path, name);
  for (const input of inputs) {
    if (!await isReadWith(userPath(input.path), path)) continue;
    closeSync(file);
    if (isNew) Deno.removeSync(Deno.realPathSync(path));
    throw new UsageError(`--dead-letter ${name} is read as ${input.name}; name another file`);
  }
  let separator = endsInsideLine(file) ? "\n" : "";
  return {
    write(line) {
      writeFileSync(file, `${separator}${line}\n`);
      separator = "";
    },
    [Symbol.dispose]: () => closeSync(file),
  };
}

function open(path: string, name: string): number {
  try {
    return openSync(path, "a+");
  } catch (error) {
    throw new Error(`cannot write dead letters to ${FileError.from(error, name).message}`);
  }
}

/** As a run that was killed may leave it. */
function endsInsideLine(file: number): boolean {
  const { size } = fstatSync(file);
  const last = new Uint8Array(1);
  return size > 0 && readSync(file, last, 0, 1, size - 1) === 1 && last[0] !== 0x0a;
}
