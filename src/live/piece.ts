import type { MentionGroup } from "../document/group.ts";
import type { DocumentEvent, EventEntity } from "../events/events.ts";
import { detached } from "../detached.ts";
import { isName } from "../render/categories.ts";
import { isHeadline, textReader } from "../render/html_text.ts";
import { offsetConverter, type OffsetUnit } from "../text/offsets.ts";
import { type Naming, pack, type PackedNamings } from "./namings.ts";
import type { Entries } from "./entries.ts";

/** An entity in a piece's text. */
export interface Mark {
  start: number;
  end: number;
  type: string;
  /** The slot of the entry that it names, or -1 for a date or an amount. */
  slot: number;
}

/** What is kept of one event: a whole article, a part of one, or a chunk of either. */
export interface Piece {
  /** Tells a repeated event from a new one. */
  version: string;
  /** The event's `time`, in milliseconds since 1970. */
  written?: number;
  part: number;
  chunk: number;
  /** As a reader would see it, with a blank line between paragraphs. */
  text: string;
  /** The event says that its first paragraph is a headline. */
  headed: boolean;
  /** Rows of a mark's four fields, with an index into `types` for its type. */
  marks: Int32Array;
  types: string[];
  /** One for each group. */
  namings: PackedNamings;
  /** Roughly the memory that it takes. */
  bytes: number;
}

/** About what V8 takes for a piece and its article, besides their texts and arrays. */
const OVERHEAD_BYTES = 1700;
/** V8 takes one byte for each character of a text that has none of these, and else two. */
const WIDE = /[\u0100-\uffff]/;

export function pieceOf(event: DocumentEvent, entries: Entries): Piece {
  const slots = new Map<number, number>();
  const namings = pack(
    event.groups.filter(isName).map((group): Naming => {
      const slot = entries.use(withId(group));
      const { count, salience = 1 / (2 + group.first), watched } = group;
      for (const index of group.mentions) slots.set(index, slot);
      return { slot, count, salience, watched: watched !== undefined };
    }),
  );

  const indices = Map.groupBy(event.entities.keys(), (index) => event.entities[index].seq);
  const stretches: string[] = [];
  const marks: number[] = [];
  const types = new Map<string, number>();
  let length = 0;
  function append(stretch: string): number {
    stretches.push(stretch);
    return length += stretch.length;
  }
  for (const { seq, text = "" } of event.messages) {
    const read = textReader(text);
    const inUtf16 = utf16Span(text, event.offsets);
    let at = 0;
    for (const index of indices.get(seq) ?? []) {
      const entity = event.entities[index];
      const [start, end] = inUtf16(entity);
      if (start < at || end <= start) continue;
      const type = types.get(entity.type) ?? types.size;
      types.set(entity.type, type);
      marks.push(append(read(at, start)), append(read(start, end)), type, slots.get(index) ?? -1);
      at = end;
    }
    append(`${read(at, text.length)}\n\n`);
    indices.delete(seq);
  }
  const text = detached(stretches.join(""));
  return {
    version: versionOf(event),
    written: Date.parse(event.time ?? "") || undefined,
    part: event.part,
    chunk: event.chunk?.index ?? 0,
    text,
    headed: event.messages.slice(0, 1).some(isHeadline),
    marks: new Int32Array(marks),
    types: [...types.keys()],
    namings,
    bytes: OVERHEAD_BYTES + 4 * marks.length + 2 * namings.byteLength +
      (WIDE.test(text) ? 2 : 1) * length + 2 * [versionOf(event), ...types.keys()].join("").length,
  };
}

/** The same text, tagged again with another model or watchlist, has the same `id`. */
export function versionOf({ id, model }: DocumentEvent): string {
  return [id, model].join();
}

export function* marksOf({ marks, types }: Piece): Generator<Mark> {
  for (let at = 0; at < marks.length; at += 4) {
    const [start, end, type, slot] = marks.subarray(at, at + 4);
    yield { start, end, type: types[type], slot };
  }
}

/** Events of release 0.1 have no ids. */
function withId(group: MentionGroup): MentionGroup {
  return group.id ? group : { ...group, id: `name:${group.name.toLowerCase()}` };
}

function utf16Span(text: string, unit: OffsetUnit): (entity: EventEntity) => [number, number] {
  const inUnit = offsetConverter(text, unit);
  function inUtf16(offset: number): number {
    let [low, high] = [0, text.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (inUnit(middle) < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }
  return ({ start, end }) => [inUtf16(start), inUtf16(end)];
}
