// Prints by how many bytes a store grows the heap, and its own estimate. Needs V8's --expose-gc.
import { ArticleStore } from "../../src/live/store.ts";
import { fingerprintsOf } from "../render/support.ts";
import { articleEvent } from "./support.ts";

const heapUsed = () => (globalThis.gc(), Deno.memoryUsage().heapUsed);
const html = (i) => `<script>${"x".repeat(20_000)}</script>Words of article ${i}, with no entity.`;

const store = new ArticleStore();
const add = (i) =>
  store.add(JSON.parse(JSON.stringify(articleEvent(`a${i}`, html(i), fingerprintsOf(`${i}-`)))));
for (let i = 0; i < 100; i++) add(i);
const [before, estimated] = [heapUsed(), store.bytes];
for (let i = 100; i < 1100; i++) add(i);
console.log(JSON.stringify({ grown: heapUsed() - before, estimated: store.bytes - estimated }));
