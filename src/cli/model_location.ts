import { MODEL_NAMES } from "../model/catalogue.ts";
import { userPath } from "./paths.ts";

/** A model as the user named it: a bundled one, a URL, or a path from their own folder. */
export function modelLocation(given: string): string {
  return MODEL_NAMES.includes(given) || given.includes("://") ? given : userPath(given);
}
