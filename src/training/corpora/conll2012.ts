import { type ConllRow, readConll } from "../../files/conll.ts";
import { FileError } from "../../files/file_error.ts";
import type { Mention } from "../../network/labels.ts";
import type { LabelledDocument } from "../corpus.ts";
import { formsOf } from "./columns.ts";

const [WORD_COLUMN, ENTITY_COLUMN] = [3, 10];

/** The Treebank's spellings of signs that raw text has as they are. */
const SIGNS = new Map(Object.entries({
  "-LRB-": "(",
  "-RRB-": ")",
  "-LSB-": "[",
  "-RSB-": "]",
  "-LCB-": "{",
  "-RCB-": "}",
  "``": '"',
  "''": '"',
  "/.": ".",
  "/?": "?",
  "/-": "-",
}));

/** OntoNotes in the CoNLL-2012 format. Each part is a document, as in the paper. */
export async function readConll2012(path: string): Promise<LabelledDocument[]> {
  const documents: LabelledDocument[] = [];
  for await (const { sentences } of readConll(path)) {
    documents.push(sentences.map(({ rows }) => {
      const mentions = mentionsOfBrackets(rows, path);
      const words = rows.map(({ fields }) => SIGNS.get(fields[WORD_COLUMN]) ?? fields[WORD_COLUMN]);
      return { forms: formsOf(words), mentions };
    }));
  }
  return documents;
}

/** `(GPE)` is a whole entity, `(PERSON*` opens one, `*)` closes it, and `*` does neither. */
function mentionsOfBrackets(rows: ConllRow[], path: string): Mention[] {
  const mentions: Mention[] = [];
  let open: Mention | undefined;
  rows.forEach(({ fields, line }, i) => {
    const refuse = (reason: string) => new FileError(reason, { path, line });
    if (fields[WORD_COLUMN] === "[WORD]") {
      throw refuse("this is a skeleton without words; use the *_conll files");
    }
    const match = /^(?:\(([\w-]+)\*?|\*)(\))?$/.exec(fields[ENTITY_COLUMN] ?? "");
    if (!match) {
      throw refuse(`expected a mark such as (PERSON*, * or *) in column ${ENTITY_COLUMN + 1}`);
    }
    const [, type, closes] = match;
    if (type && open) throw refuse(`${type} opens inside ${open.type}`);
    if (type) mentions.push(open = { start: i, end: i, type });
    if (closes && !open) throw refuse("an entity closes, but none is open");
    if (open) open.end = i + 1;
    if (closes) open = undefined;
    if (open && i === rows.length - 1) throw refuse(`the sentence ends inside ${open.type}`);
  });
  return mentions;
}
