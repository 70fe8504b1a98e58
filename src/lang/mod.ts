// The languages that have data of their own, each in a folder.

export { de } from "./de/mod.ts";
export { en } from "./en/mod.ts";
export { es } from "./es/mod.ts";
export { fr } from "./fr/mod.ts";
export { it } from "./it/mod.ts";
export { nl } from "./nl/mod.ts";
export { pt } from "./pt/mod.ts";
