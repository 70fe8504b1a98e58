// deno-lint-ignore-file no-import-prefix
import btree from "npm:sorted-btree@2.1.0";

export const BTree: typeof btree.default = btree.default;
