/** A setting or an argument is wrong. The command line exits with code 2. */
export class UsageError extends Error {
  override name = "UsageError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** `text` without the user and password of any URL in it, even one that is not well formed. */
export function hideCredentials(text: string): string {
  return text.replace(/(?<=:\/\/)(?:[^/\s:]*:(?!\d+\/)\S*|[^/\s]*)@/g, "");
}
