import { basename } from "node:path";
import { FileError } from "../../files/file_error.ts";
import { listFiles } from "../../files/folders.ts";
import { readText } from "../../files/text.ts";
import type { LabelledDocument } from "../corpus.ts";
import {
  annotationsOf,
  CHEMDNER_ABSTRACT,
  CHEMDNER_ANNOTATION,
  PUBTATOR_TEXT,
  readChemdner,
  readPubTator,
} from "./abstracts.ts";
import { type ColumnOptions, readColumns } from "./columns.ts";
import { readConll2012 } from "./conll2012.ts";
import { readSpanArchive, readSpanLines, type SpanLineOptions } from "./span_lines.ts";

const MAX_START = 100_000;

export type CorpusOptions = ColumnOptions & SpanLineOptions;

/** Labelled text in any known format, from a file or from every file under a folder. */
export async function readCorpus(
  path: string,
  options: CorpusOptions,
): Promise<LabelledDocument[]> {
  if (path === "-") throw new FileError("labelled text has to be in a file", { path });
  const listed = new Set((await listFiles(path)).map((file) => file.path));
  // CHEMDNER's annotations are read along with their abstracts.
  for (const file of [...listed]) {
    if (annotationsOf(file) !== file) listed.delete(annotationsOf(file));
  }
  const files = [...listed];
  // OntoNotes keeps skeletons and automatic parses beside its gold files.
  const gold = files.filter((file) => /gold(?:_parse)?_conll(?:\.gz)?$/.test(file));
  const documents: LabelledDocument[][] = [];
  for (const file of gold.length > 0 ? gold : files) {
    documents.push(await readFile(file, options));
  }
  const filled = documents.flat().filter((sentences) => sentences.length > 0);
  if (filled.length === 0) throw new FileError("there is no labelled text in it", { path });
  return filled;
}

async function readFile(path: string, options: CorpusOptions): Promise<LabelledDocument[]> {
  const { tokeniser } = options;
  if (/\.zip$/i.test(path)) return await readSpanArchive(path, options);
  const first = await startOf(path);
  if (/^\s*(?:\[\s*)?\{\s*(?:"|$)|^\s*\[\s*$/.test(first)) {
    return await readSpanLines(path, options);
  }
  if (first.startsWith("#begin document")) return await readConll2012(path);
  if (PUBTATOR_TEXT.test(first)) return await readPubTator(path, tokeniser);
  if (CHEMDNER_ANNOTATION.test(first)) {
    throw new FileError("these are CHEMDNER's annotations; name its file of abstracts instead", {
      path,
    });
  }
  const isChemdner = CHEMDNER_ABSTRACT.test(first) && basename(path).includes("abstracts");
  return isChemdner ? await readChemdner(path, tokeniser) : await readColumns(path, options);
}

/** The first line that is not blank, or enough of it: a JSON array may be one very long line. */
async function startOf(path: string): Promise<string> {
  let start = "";
  for await (const piece of readText(path)) {
    start = (start + piece).replace(/^\s*\n/, "");
    if (start.includes("\n") || start.length > MAX_START) break;
  }
  return start.split("\n", 1)[0];
}
