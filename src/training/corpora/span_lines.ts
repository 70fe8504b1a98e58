import { unzipSync } from "../../deps/fflate.ts";
import { z } from "../../deps/zod.ts";
import { messageOf } from "../../errors.ts";
import { FileError } from "../../files/file_error.ts";
import { splitJsonValues } from "../../files/json_values.ts";
import { decodeText, readText } from "../../files/text.ts";
import { OFFSET_UNITS } from "../../text/offsets.ts";
import type { LabelledDocument } from "../corpus.ts";
import { fromAnnotationTool } from "./annotation_tools.ts";
import { sentencesWithSpans, type Splitter, splittingFor } from "./spans.ts";

const offset = z.int().nonnegative();

/** An object with a `type` or a `label`, or `[start, end, type]`. */
const spanSchema = z.preprocess(
  (span) => {
    if (Array.isArray(span)) return { start: span[0], end: span[1], type: span[2] };
    const { label: type, start_offset: start, end_offset: end } = Object(span);
    return { type, start, end, ...Object(span) };
  },
  z.object({
    start: offset,
    end: offset,
    type: z.string().trim().min(1).refine(
      (type) => type !== "O",
      "O is no type; leave the span out",
    ),
    text: z.string().optional(),
    seq: offset.default(0),
  }),
);

/** A text with its spans, or one of docl's own document events. */
const lineSchema = z.preprocess(
  (line) => {
    const { text, messages, entities, spans, label, labels, offsets } = Object(line);
    return {
      offsets,
      messages: messages ?? [{ seq: 0, text }],
      entities: entities ?? spans ?? label ?? labels,
    };
  },
  z.object({
    messages: z.array(z.object({ seq: offset, text: z.string() })),
    entities: z.array(spanSchema, 'expected a list of spans under "entities", "spans" or "label"'),
    offsets: z.enum(OFFSET_UNITS).default("codepoint"),
  }),
);

export interface SpanLineOptions extends Splitter {
  onNotice?(message: string): void;
}

type Place = { path: string; line: number };
type Line = z.output<typeof lineSchema> & { place: Place; id: unknown };

/** JSON Lines or a JSON array, with a document in each item. */
export async function readSpanLines(
  path: string,
  options: SpanLineOptions,
): Promise<LabelledDocument[]> {
  return await documentsOf(await linesOf(readText(path), path, options), options);
}

/**
 * doccano's archive. Each member of a project has a file in it, with all of the texts and that
 * member's labels alone. A text counts once, with the most labels that anyone gave it.
 */
export async function readSpanArchive(
  path: string,
  options: SpanLineOptions,
): Promise<LabelledDocument[]> {
  const byId = new Map<unknown, Line>();
  let files;
  try {
    files = unzipSync(await Deno.readFile(path), {
      filter: ({ name }) => /(?:^|\/)[^./][^/]*\.jsonl?$/.test(name),
    });
  } catch (error) {
    throw new FileError(`the archive cannot be read: ${messageOf(error)}`, { path });
  }
  for (const [name, bytes] of Object.entries(files)) {
    const inner = `${path}/${name}`;
    for (
      const line of await linesOf(decodeText(ReadableStream.from([bytes]), inner), inner, options)
    ) {
      const key = line.id === undefined ? line : `${line.id} ${line.messages[0]?.text}`;
      if (line.entities.length > (byId.get(key)?.entities.length ?? -1)) byId.set(key, line);
    }
  }
  return await documentsOf([...byId.values()], options);
}

async function linesOf(
  text: AsyncIterable<string>,
  path: string,
  { onNotice }: SpanLineOptions,
): Promise<Line[]> {
  const lines: Line[] = [];
  let unlabelled = 0;
  for await (const values of splitJsonValues(text)) {
    for (const { text, number: line, problem } of values) {
      const place = { path, line };
      if (problem) throw new FileError(problem.reason, place);
      const json = Object(parseJson(text, place)), own = fromAnnotationTool(json) ?? json;
      if (own === "unlabelled") unlabelled++;
      else lines.push({ ...parseLine(own, place), place, id: json.id });
    }
  }
  if (unlabelled > 0) {
    onNotice?.(`${path}: ${unlabelled} tasks were skipped or never done, and are left out`);
  }
  return lines;
}

async function documentsOf(lines: Line[], splitter: Splitter): Promise<LabelledDocument[]> {
  const documents: LabelledDocument[] = [], { tokeniser } = splitter;
  for (const { messages, entities, offsets: unit, place } of lines) {
    const bySeq = Map.groupBy(entities.map((span) => ({ ...span, place })), ({ seq }) => seq);
    const stray = [...bySeq.keys()].find((seq) => !messages.some((message) => message.seq === seq));
    if (stray !== undefined) {
      throw new FileError(`a span is in message ${stray}, which is not there`, place);
    }
    const lang = await splittingFor(messages, splitter);
    documents.push(
      messages.flatMap(({ seq, text }) =>
        sentencesWithSpans(text, bySeq.get(seq) ?? [], { tokeniser, unit, lang })
      ),
    );
  }
  return documents;
}

function parseJson(text: string, place: Place): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new FileError(`broken JSON: ${messageOf(error)}`, place);
  }
}

function parseLine(json: unknown, place: Place): z.output<typeof lineSchema> {
  const parsed = lineSchema.safeParse(json);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  const field = z.core.toDotPath(path);
  throw new FileError(
    `${Object(json).messages ? field : field.replace("messages[0].", "")}: ${message}`,
    place,
  );
}
