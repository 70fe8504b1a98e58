import { existsSync } from "node:fs";
import { cp, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";

/** A partial file that has not grown for this long was left by a process that died. */
const ABANDONED_MS = 600_000;

type Contents = Uint8Array | AsyncIterable<Uint8Array>;

/** Writes beside `path` and renames, so that a kill leaves the old file or the new, never half. */
export async function writeAtomically(path: string, contents: Contents): Promise<void> {
  // Processes that share a cache may write the same file at once.
  const partial = `${path}.${crypto.randomUUID()}.partial`;
  try {
    await writeDurably(partial, contents);
    await Deno.rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}

/** Removes what killed processes left of their attempts to write `path`. */
export async function removeAbandoned(path: string): Promise<void> {
  for await (const { name } of Deno.readDir(dirname(path))) {
    if (!name.startsWith(`${basename(path)}.`) || !name.endsWith(".partial")) continue;
    const partial = join(dirname(path), name),
      stat = await Deno.stat(partial).catch(() => undefined);
    if (stat?.mtime && Date.now() - stat.mtime.getTime() > ABANDONED_MS) {
      await rm(partial, { force: true });
    }
  }
}

/**
 * Replaces a folder as a whole. One that was there is moved aside until the new one is in place.
 * A link to it stays a link, and it and its files keep their permissions.
 */
export async function replaceFolder(
  path: string,
  files: Record<string, Uint8Array>,
): Promise<void> {
  const exists = existsSync(path);
  if (exists) path = await Deno.realPath(path);
  const partial = `${path}.partial`;
  await rm(partial, { recursive: true, force: true });
  // Nobody else can look in until the files have their permissions.
  await Deno.mkdir(partial, { recursive: true, mode: exists ? 0o700 : undefined });
  for (const [name, bytes] of Object.entries(files)) {
    await writeDurably(`${partial}/${name}`, bytes);
  }
  if (!exists) return await Deno.rename(partial, path);

  // Whatever else the folder holds, such as a model card, stays in it.
  for await (const { name } of Deno.readDir(path)) {
    if (name in files) await copyPermissions(`${path}/${name}`, `${partial}/${name}`);
    else await cp(`${path}/${name}`, `${partial}/${name}`, { recursive: true });
  }
  await copyPermissions(path, partial);
  const aside = `${path}.old-${Date.now()}`;
  await Deno.rename(path, aside);
  await Deno.rename(partial, path);
  await Deno.remove(aside, { recursive: true });
}

async function copyPermissions(from: string, to: string): Promise<void> {
  const { mode, uid, gid } = await Deno.stat(from);
  if (mode === null || Deno.build.os === "windows") return;
  // Only root may give a file away, but anyone may give it to a group of their own.
  await Deno.chown(to, uid, gid).catch(() => Deno.chown(to, null, gid)).catch(() => {});
  await Deno.chmod(to, mode & 0o7777);
}

async function writeDurably(path: string, contents: Contents): Promise<void> {
  await Deno.writeFile(
    path,
    contents instanceof Uint8Array ? contents : ReadableStream.from(contents),
  );
  using file = await Deno.open(path, { write: true });
  await file.sync();
}
