import { encodingName } from "../files/encoding.ts";
import { type Format, FORMATS, type RecordOptions } from "../files/record.ts";
import type { Arguments, Flag } from "./command.ts";
import { report } from "./progress.ts";

/** The flags of every command that reads documents or messages from files. */
export const FILE_FLAGS: Record<string, Flag> = {
  "input-format": {
    value: "NAME",
    choices: FORMATS,
    help: "jsonl, json, csv, tsv, conll, feed (RSS, Atom or JSON Feed), text, or lines for a " +
      "document a line (default: guessed)",
  },
  encoding: {
    value: "NAME",
    help: "The input's encoding, such as shift_jis. Unicode, Windows-1252 and -1250 are guessed",
  },
};

/** Also takes `--articles` and the flags that name fields, where the command has them. */
export function fileOptions(args: Arguments): RecordOptions {
  const encoding = args.string("encoding");
  const notices = new Set<string>();
  return {
    format: args.string("input-format") as Format | undefined,
    encoding: encoding === undefined ? undefined : encodingName(encoding),
    idField: args.string("id-field"),
    textField: args.string("text-field"),
    seqField: args.string("seq-field"),
    articles: args.switch("articles"),
    textFields: args.list("text-fields"),
    onNotice(notice) {
      if (!notices.has(notice)) report(`docl: ${notice}`);
      notices.add(notice);
    },
  };
}
