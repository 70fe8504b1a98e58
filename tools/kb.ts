// Compiles the bundled knowledge base. It needs `npm`, `tar`, and `python3` with pip.
import { userPath } from "../src/cli/paths.ts";
import { UsageError } from "../src/errors.ts";
import { replaceFolder } from "../src/files/atomic.ts";
import { readKnowledge } from "../src/knowledge/folder.ts";
import { KnowledgeBase } from "../src/knowledge/knowledge_base.ts";
import { compile } from "./kb/compile.ts";
import { runTask } from "./task.ts";

const MAX_MIB = 20;

await runTask("kb", {
  usage: "DIR [options]",
  description: "Compiles knowledge/ from pinned packages and the tables in DIR, which " +
    "knowledge/README.md describes. Each entry keeps the id that it has in the base that is there.",
  flags: { out: { value: "DIR", help: "Write here, and leave knowledge/ as it is" } },
  examples: [{ command: "deno task kb data/knowledge", does: "Compile the bundled base" }],
  async run(args) {
    const [folder] = args.positionals, out = args.string("out");
    if (!folder) throw new UsageError("name the folder that holds the tables");
    const builder = await compile(userPath(folder));
    builder.keepIds(new KnowledgeBase(await readKnowledge()));
    const files = builder.files(), size = files["things.bin"].length / 2 ** 20;
    console.log(`${builder.size} entries, in ${size.toFixed(2)} MiB`);
    if (size > MAX_MIB && !out) throw new Error(`the bundled base may take ${MAX_MIB} MiB`);
    await replaceFolder(out ? userPath(out) : "knowledge", files);
    return 0;
  },
});
