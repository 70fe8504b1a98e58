import { existsSync } from "node:fs";
import { UsageError } from "../errors.ts";
import { MODEL_NAMES } from "../model/catalogue.ts";
import { userPath } from "./paths.ts";

/** A model as the user named it: a bundled one, a URL, or a path from their own folder. */
export function modelLocation(given: string): string {
  return MODEL_NAMES.includes(given) || given.includes("://") ? given : userPath(given);
}

/** One model, or a list such as `open,world`. A folder or a password may have a comma in it. */
export function modelLocations(given: string): string | string[] {
  const listed = given.match(/\s*\w+:\/\/(?:[^/@]*@)?[^,]*|[^,]+/g) ?? [];
  if (listed.length < 2 || existsSync(userPath(given))) return modelLocation(given);
  return listed.map((each) => modelLocation(each.trim()));
}

/** For a command that does not route. */
export function oneModel<T>(model: T | T[]): T {
  if (Array.isArray(model)) throw new UsageError("this command takes one model, not a list");
  return model;
}
