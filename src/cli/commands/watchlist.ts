import type { WatchMatch } from "../../document/group.ts";
import { Linker } from "../../entities/links.ts";
import { type CheckedEntry, checkEntries } from "../../entities/lists/check.ts";
import type { Known } from "../../entities/lists/row_ids.ts";
import { UsageError } from "../../errors.ts";
import { FileError } from "../../files/file_error.ts";
import { listFiles } from "../../files/folders.ts";
import { readWatchlist } from "../../files/watchlist.ts";
import { readKnowledge } from "../../knowledge/folder.ts";
import { KnowledgeBase } from "../../knowledge/knowledge_base.ts";
import { SAFE_SCORE } from "../../names/parsed_name.ts";
import { escapeControls } from "../../render/terminal.ts";
import { eventSettingsSchema } from "../../stream/settings.ts";
import { loadTagger, type TaggerOptions } from "../../tagger/tagger.ts";
import type { Arguments, Command } from "../command.ts";
import { decodeOptions, FILE_FLAGS, fileOptions } from "../file_flags.ts";
import { writeOutput } from "../output.ts";
import { userPath } from "../paths.ts";
import { report } from "../progress.ts";
import { readJobs, type Source } from "../tag_input.ts";
import { TAGGER_FLAGS, taggerOptions } from "../tagger_flags.ts";

/** The least score of a near miss. */
const MIN_SHOWN = 0.4;
const SHARED_FLAGS = ["model", "names", "watch-threshold", "kb", "no-link"];

/** One way in which the sample writes, or nearly writes, an entry's name. */
interface Sighting extends WatchMatch {
  /** The group's name. */
  mention: string;
  isMatch: boolean;
  documents: number;
  /** The first document's id. */
  docId: string;
}

export default {
  usage: "check FILE [SAMPLE…] [options]",
  description: "Shows what each entry of a watchlist is in the knowledge base, and which are " +
    "unknown or ambiguous. With sample text, in any form that docl tag reads, it also shows the " +
    "matches and the near misses.",
  flags: {
    text: { value: "TEXT", help: "Take this text as the sample" },
    json: { help: "Print one JSON object" },
    ...Object.fromEntries(SHARED_FLAGS.map((flag) => [flag, TAGGER_FLAGS[flag]])),
    ...FILE_FLAGS,
  },
  examples: [
    { command: "docl watchlist check clients.csv", does: "See what each row resolves to" },
    { command: "docl watchlist check clients.csv news.jsonl", does: "Also see the near misses" },
  ],
  async run(args) {
    const [action, path, ...samples] = args.positionals;
    if (action !== "check" || !path) throw new UsageError("the form is: docl watchlist check FILE");
    const watch = await readWatchlist(userPath(path), decodeOptions(args));
    const options = { ...await taggerOptions(args), watch };
    const knowledge = options.link === false
      ? undefined
      : new Linker(new KnowledgeBase(await readKnowledge(options.kb)));
    const entries = checkEntries(watch, { knowledge });
    // Loaded even with no sample, so that the list is refused here if it would be in use.
    const { sightings, errors } = await sight(await sourcesOf(samples, args), options, args);

    const hasSample = samples.length > 0 || args.string("text") !== undefined;
    const lines = args.switch("json")
      ? [JSON.stringify({ entries, sightings: hasSample ? sightings : undefined })]
      : [...describeEntries(entries), ...hasSample ? describeSightings(sightings) : []].map(
        escapeControls,
      );
    await writeOutput(`${lines.join("\n")}\n`);
    return errors > 0 ? 1 : 0;
  },
} satisfies Command;

async function sourcesOf(samples: string[], args: Arguments): Promise<Source[]> {
  const files = (await Promise.all(samples.map((path) => listFiles(userPath(path))))).flat();
  const sources: Source[] = files.map((file) => ({ ...file, name: file.path })),
    text = args.string("text");
  if (text === undefined) return sources;
  const records = [{ line: 1, message: { docId: "text", text, last: true } }];
  return [...sources, { path: "--text", name: "text", records }];
}

async function sight(
  sources: Source[],
  options: TaggerOptions,
  args: Arguments,
): Promise<{ sightings: Sighting[]; errors: number }> {
  const { watchThreshold = SAFE_SCORE } = options;
  await using tagger = await loadTagger({
    ...options,
    watchThreshold: Math.min(watchThreshold, MIN_SHOWN),
  });
  const reading = { ...fileOptions(args), window: eventSettingsSchema.parse({}).window };
  const seen = new Map<string, Sighting>();
  let errors = 0;
  for (const source of sources) {
    for await (const job of readJobs(source, reading)) {
      if (job instanceof FileError) {
        errors++;
        report(`docl: ${job.message}`);
        continue;
      }
      const { docId, messages } = job.part;
      const { groups } = await tagger.tag(messages.map(({ text }) => text));
      for (const { name: mention, matches = [] } of groups) {
        for (const match of matches) {
          const isMatch = match.score >= watchThreshold;
          const key = JSON.stringify([match.id, mention, match.by, isMatch]);
          if (!seen.has(key)) seen.set(key, { ...match, mention, isMatch, documents: 0, docId });
          seen.get(key)!.documents++;
        }
      }
    }
  }
  const sightings = [...seen.values()]
    .sort((a, b) => a.id.localeCompare(b.id) || b.score - a.score || b.documents - a.documents);
  return { sightings, errors };
}

function describeEntries(entries: CheckedEntry[]): string[] {
  const about = ({ id, link: { name, kind, country } }: Known) =>
    `${name} (${[kind, country].filter(Boolean).join(", ")}), ${id}`;
  const lines = entries.flatMap(({ id, name, status, links, namesakes, notes }) => [
    `${status.padEnd(11)}${name}${id === name ? "" : ` [${id}]`}`,
    ...[
      ...links.map((link) => `is ${about(link)}`),
      ...namesakes.map((link) => `may be ${about(link)}`),
      ...notes,
    ].map((line) => " ".repeat(13) + line),
  ]);
  const counts = [...Map.groupBy(entries, ({ status }) => status)]
    .map(([status, { length }]) => `${length} ${status}`);
  return [
    ...lines,
    "",
    `${counts.join(", ")}. Every entry also matches by its names. ` +
    "To settle one that is ambiguous, give it a type, or an id in a column link.",
  ];
}

function describeSightings(sightings: Sighting[]): string[] {
  return [true, false].flatMap((wanted) => {
    const lines = sightings.filter(({ isMatch }) => isMatch === wanted)
      .map(({ id, mention, score, by, documents, docId }) =>
        `  ${id}: "${mention}", ${score.toFixed(2)} by ${by}, in ${docId}` +
        (documents > 1 ? ` and ${documents - 1} more` : "")
      );
    return ["", wanted ? "Matches:" : "Near misses:", ...lines.length > 0 ? lines : ["  none"]];
  });
}
