import { FileError } from "../files/file_error.ts";
import { listFiles } from "../files/folders.ts";
import { eventSettingsSchema } from "../stream/settings.ts";
import { sentenceOfTokens } from "../text/split.ts";
import type { Token } from "../text/token.ts";
import { tokenise } from "../text/tokenisers.ts";
import { type Splitter, splittingFor } from "../training/corpora/spans.ts";
import { type CorpusOptions, readCorpus } from "../training/corpora/read.ts";
import { countTokens, type LabelledDocument, typesOf } from "../training/corpus.ts";
import type { Arguments, Flag } from "./command.ts";
import { userPath } from "./paths.ts";
import { report } from "./progress.ts";
import { readJobs } from "./tag_input.ts";

export const COLUMN_FLAGS: Record<string, Flag> = {
  "token-column": {
    value: "N",
    help: "In CoNLL columns, the token's (default: 1, after any index)",
  },
  "tag-column": { value: "N", help: "The tag's (default: the last that looks like one)" },
};

export function columnOptions(args: Arguments): Omit<CorpusOptions, "tokeniser"> {
  const column = (flag: string) => args.number(flag, { integer: true, min: 1 });
  return { tokenColumn: column("token-column"), tagColumn: column("tag-column") };
}

/** Reads the labelled files that the user named, and says what it found, so that a misread shows. */
export async function readCorpora(
  paths: string[],
  options: CorpusOptions,
): Promise<LabelledDocument[]> {
  const corpora: LabelledDocument[][] = [];
  for (const path of paths) {
    const documents = await readCorpus(userPath(path), { ...options, onNotice: report });
    let fitting = 0, misfits = 0;
    for (const sentence of documents.flat()) {
      fitting += sentence.mentions.length;
      misfits += sentence.misfits?.length ?? 0;
    }
    report(
      `${path}: ${documents.length} documents, ${countTokens(documents)} tokens, ` +
        `${fitting + misfits} entities (${typesOf(documents).join(", ")})`,
    );
    if (misfits > 0) {
      report(
        `${path}: ${misfits} of them overlap another or do not fit the tokens. ` +
          "Training takes them as unlabelled, and scoring as missed",
      );
    }
    corpora.push(documents);
  }
  return corpora.flat();
}

/** Each document of anything that `tag` reads: its sentences, with the text that they are from. */
export async function* readUnlabelled(
  paths: string[],
  splitter: Splitter,
): AsyncGenerator<{ text: string; tokens: Token[] }[]> {
  const options = { window: eventSettingsSchema.parse({}).window, onNotice: report };
  for (const path of paths) {
    for (const file of await listFiles(userPath(path))) {
      for await (const job of readJobs({ ...file, name: file.path }, options)) {
        if (job instanceof FileError) throw job;
        const { messages } = job.part, lang = await splittingFor(messages, splitter);
        const sentences = messages.flatMap(({ text, tokens }) =>
          (tokens ? [sentenceOfTokens(tokens)] : tokenise(text, splitter.tokeniser, lang))
            .map((tokens) => ({ text, tokens }))
        );
        if (sentences.length > 0) yield sentences;
      }
    }
  }
}
