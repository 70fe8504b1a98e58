// Keeps a command from writing to a file that it reads, under whatever name.
import { fstatSync, statSync } from "node:fs";
import { listFiles } from "../files/folders.ts";

/** Whether two paths or descriptors lead to one regular file. `-` is standard input. */
export function isSameFile(a: string | number, b: string | number): boolean {
  const identity = identityOf(a);
  return identity !== undefined && identity === identityOf(b);
}

/** Whether standard output is redirected to this very file. */
export function isOutputFile(path: string): boolean {
  return isSameFile(1, path);
}

/** Whether reading `input`, a file or a folder, would read the file at `path`. */
export async function isReadWith(input: string, path: string): Promise<boolean> {
  // Whoever reads the input words its errors.
  const files = await listFiles(input).catch(() => []);
  return files.some((file) => isSameFile(path, file.path));
}

function identityOf(file: string | number): string | undefined {
  try {
    const stats = typeof file === "number" || file === "-"
      ? fstatSync(file === "-" ? 0 : file)
      : statSync(file);
    return stats.isFile() && stats.ino ? `${stats.dev}:${stats.ino}` : undefined;
  } catch {
    return undefined;
  }
}
