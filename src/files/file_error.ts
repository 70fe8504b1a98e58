import { messageOf } from "../errors.ts";

/** What messages call a file: its path, or "standard input" for `-`. */
export function fileName(path: string): string {
  return path === "-" ? "standard input" : path;
}

/** A file, or one line of it, cannot be used. The message reads `file:line: reason`. */
export class FileError extends Error {
  override name = "FileError";

  constructor(readonly reason: string, readonly place: { path: string; line?: number }) {
    super(`${fileName(place.path)}${place.line ? `:${place.line}` : ""}: ${reason}`);
  }

  /** Restates an error of the operating system without its call names and numbers. */
  static from(error: unknown, path: string): FileError {
    if (error instanceof FileError) return error;
    const { NotFound, NotADirectory, IsADirectory, PermissionDenied } = Deno.errors;
    let reason = messageOf(error);
    if (error instanceof NotFound || error instanceof NotADirectory) reason = "no such file";
    if (error instanceof IsADirectory) reason = "this is a folder, not a file";
    if (error instanceof PermissionDenied) reason = "permission denied";
    return new FileError(reason, { path });
  }
}

/** A picture, a sound or the like, which holds no text. In a folder, such a file is skipped. */
export class NotTextError extends FileError {}

/** Hears of a guess that the user may want to overrule. */
export type NoticeHandler = (notice: string) => void;
