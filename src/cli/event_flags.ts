import { UsageError } from "../errors.ts";
import { type Omission, OMISSIONS } from "../events/omit.ts";
import type { EventOptions } from "../stream/settings.ts";
import type { Arguments, Flag } from "./command.ts";

export const ARTICLE_FLAGS: Record<string, Flag> = {
  articles: {
    help:
      "Take every record as a whole article; --no-articles, as a message (default: its fields tell)",
  },
  "text-fields": {
    value: "PATH,…",
    help: "An article's texts (default: its title, summary and body, under their usual names)",
  },
};

export const FILTER_FLAGS: Record<string, Flag> = {
  language: { value: "CODE", help: "The language of every text, such as en (default: detected)" },
  languages: {
    value: "CODE,…",
    help: "Tag only these; others go out untagged (default: all that a model reads)",
  },
  "only-watched": { help: "Leave out events that have no group on the --watch list" },
  omit: { value: "PART,…", help: "Leave these out of each event: text, entities, meta" },
};

/** Those of the flags above and of the `--…-field` flags that were given. */
export function readingOptions(args: Arguments): EventOptions {
  const onlyWatched = args.switch("only-watched");
  const languages = args.list("languages")?.map((code) => code.toLowerCase());
  const texts = args.list("text-fields");
  if (texts && args.string("text-field")) {
    throw new UsageError("give --text-field or --text-fields, not both");
  }
  const omit = args.list("omit") as Omission[] | undefined;
  const unknown = omit?.find((part) => !OMISSIONS.includes(part));
  if (unknown) throw new UsageError(`--omit takes ${OMISSIONS.join(", ")}, but not "${unknown}"`);
  return {
    omit,
    articles: args.switch("articles"),
    language: args.string("language")?.toLowerCase(),
    languages,
    onlyWatched,
    fields: {
      id: args.string("id-field"),
      text: args.string("text-field"),
      texts,
      seq: args.string("seq-field"),
      last: args.string("last-field"),
      meta: args.string("meta-field"),
    },
  };
}
