// The stages that add a field to events. The name of each export is the name of its field.

export { fingerprints } from "./fingerprints.ts";
