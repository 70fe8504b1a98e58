import { type DecodeOptions, encodingName } from "../files/encoding.ts";
import { type Format, FORMATS, type RecordOptions } from "../files/record.ts";
import type { Arguments, Flag } from "./command.ts";
import { report } from "./progress.ts";

/** Holds for every file of the user's that a command reads: input, lists of names and tables. */
export const ENCODING_FLAG: Record<string, Flag> = {
  encoding: {
    value: "NAME",
    help: "The encoding of files that are not Unicode, such as windows-1254 (default: detected)",
  },
};

/** The flags of every command that reads documents or messages from files. */
export const FILE_FLAGS: Record<string, Flag> = {
  "input-format": {
    value: "NAME",
    choices: FORMATS,
    help: "jsonl, json, csv, tsv, conll, feed (RSS, Atom or JSON Feed), text, or lines for a " +
      "document a line (default: guessed)",
  },
  ...ENCODING_FLAG,
};

/** How to decode files. Each notice is printed once. */
export function decodeOptions(args: Arguments): DecodeOptions {
  const encoding = args.string("encoding");
  const notices = new Set<string>();
  return {
    encoding: encoding === undefined ? undefined : encodingName(encoding),
    onNotice(notice) {
      if (!notices.has(notice)) report(`docl: ${notice}`);
      notices.add(notice);
    },
  };
}

/** Also takes `--articles` and the flags that name fields, where the command has them. */
export function fileOptions(args: Arguments): RecordOptions {
  return {
    ...decodeOptions(args),
    format: args.string("input-format") as Format | undefined,
    idField: args.string("id-field"),
    textField: args.string("text-field"),
    seqField: args.string("seq-field"),
    articles: args.switch("articles"),
    textFields: args.list("text-fields"),
  };
}
