// What the page may ask for. The server loads this file too.
import type { Category, Lengths } from "../view.ts";

export const CATEGORIES: Category[] = ["people", "organisations", "places"];
/** The kind of the names that have no link. */
export const UNLINKED = "unlinked";

/** How long the lists are at first. */
export const LENGTHS: Lengths = { top: 7, rising: 5, starred: 12, regional: 12 };
export const LIMIT = 30;
/** No list is longer than this. */
export const MAX_LENGTH = 10_000;
export const MAX_SEARCH_LENGTH = 200;
