import { join } from "node:path";
import { FileError } from "./file_error.ts";

export interface InputFile {
  path: string;
  /** In bytes. Unknown for standard input and pipes. */
  size?: number;
  /** Found in a folder rather than named by the user. */
  inFolder?: true;
}

/** With what Windows hides, and the lock file of a document that is open in Office. */
const HIDDEN = /^(?:\.|~\$|(?:thumbs\.db|desktop\.ini)$)/i;

const byName = new Intl.Collator("en", { numeric: true });

/**
 * The file itself, or every file under a folder in natural order (2 before 10). Hidden files and
 * folders are left out. Links are followed, and no folder is entered twice.
 */
export async function listFiles(path: string): Promise<InputFile[]> {
  if (path === "-") return [{ path }];
  const files: InputFile[] = [];
  const entered = new Set<string>();

  async function enter(folder: string): Promise<void> {
    const real = await Deno.realPath(folder);
    if (entered.has(real)) return;
    entered.add(real);
    const names = await Array.fromAsync(Deno.readDir(folder), (entry) => entry.name);
    for (const name of names.sort().sort(byName.compare)) {
      if (HIDDEN.test(name)) continue;
      const child = join(folder, name);
      // Whatever cannot be looked at stays in the list, so that reading it reports the cause.
      const info = await Deno.stat(child).catch(() => undefined);
      const keep = () => void files.push({ path: child, size: info?.size ?? 0, inFolder: true });
      if (info?.isDirectory) await enter(child).catch(keep);
      else if (!info || info.isFile) keep();
    }
  }

  try {
    const info = await Deno.stat(path);
    if (!info.isDirectory) return [info.isFile ? { path, size: info.size } : { path }];
    await enter(path);
  } catch (error) {
    throw FileError.from(error, path);
  }
  if (files.length === 0) throw new FileError("this folder has no files", { path });
  return files;
}
