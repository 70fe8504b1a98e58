// Compiles the bundled knowledge base from pinned packages. It needs `npm`, `tar`, and `python3`
// with pip. It starts from the base that is there, so that every id that was given stays valid and
// keeps its thing; `--fresh` starts from nothing.
import { replaceFolder } from "../src/files/atomic.ts";
import { KnowledgeBuilder } from "../src/knowledge/builder.ts";
import { readKnowledge } from "../src/knowledge/folder.ts";
import { readOrganisations } from "./kb/organisations.ts";
import { PACKAGES } from "./kb/packages.ts";
import { readPlaces } from "./kb/places.ts";

const builder = new KnowledgeBuilder(
  Deno.args.includes("--fresh") ? undefined : await readKnowledge(),
);
builder.sources.splice(
  0,
  Infinity,
  ...Object.values(PACKAGES).map(({ name, licence }) => ({ name, licence })),
  { name: "Model-written lists of bodies, nationalities and short names", licence: "MIT" },
);
for (const entry of [...await readPlaces(), ...await readOrganisations()]) builder.add(entry);
const files = await builder.files();
await replaceFolder("knowledge", files);
const size = (files["things.bin"].length / 2 ** 20).toFixed(2);
console.log(`Wrote ${builder.size} things to knowledge/, in ${size} MiB`);
