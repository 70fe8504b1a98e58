import { Buffer } from "node:buffer";
import { selectGroups } from "../document/group.ts";
import type { Bytes, Encoder } from "./codec.ts";
import type {
  DeadLetter,
  DocumentEvent,
  EntityEvent,
  EventEntity,
  EventMessage,
  PublishedEvent,
} from "./events.ts";
import { hashOf } from "./hash.ts";
import { decodeEvent } from "./serialise.ts";

/** Stands in for the real `chunk` while sizes are measured. */
const WIDEST_CHUNK = { index: 9_999_999, count: 9_999_999 };

type Fits = (event: PublishedEvent) => boolean;

/**
 * An event's JSON, encoded or as it is, in as many chunks as it takes to keep each within
 * `maxBytes`. Joining the chunks' `messages`, `entities` and `missing` gives those of the whole.
 */
export function fitEvent(
  json: Bytes,
  maxBytes: number,
  encodeJson: Encoder = (json) => json,
): Bytes[] {
  const whole = encodeJson(json);
  if (Buffer.byteLength(whole) <= maxBytes) return [whole];

  const event = decodeEvent(json);
  const encode = (piece: PublishedEvent) => encodeJson(JSON.stringify(piece));
  const fits: Fits = (piece) =>
    Buffer.byteLength(encode({ ...piece, chunk: WIDEST_CHUNK })) <= maxBytes;
  if (event.kind === "retraction") throw noRoom(event);
  const pieces = event.kind === "entity" ? splitEntity(event, fits) : splitArticle(event, fits);
  if (pieces.length === 1) return [encode(pieces[0])];
  return pieces.map((piece, index) =>
    encode({
      ...piece,
      id: hashOf([event.id, "chunk", index, pieces.length]),
      chunk: { index, count: pieces.length },
    })
  );
}

/** An article's `meta` goes out once, in a first chunk of its own. */
function splitArticle(event: DocumentEvent, fits: Fits): DocumentEvent[] {
  const { meta, ...rest } = event;
  if (meta === undefined) return splitDocument(event, fits);
  const first = { ...event, messages: [], entities: [], groups: [] };
  if (fits(first)) return [first, ...splitDocument(rest, fits)];
  return splitDocument({ ...rest, metaOmitted: true }, fits);
}

/** Halves an event until it fits. A message stays with its entities wherever that is possible. */
function splitDocument(event: DocumentEvent, fits: Fits): DocumentEvent[] {
  if (fits(event)) return [event];
  const { messages, entities, missing } = event;
  if (event.entitiesOmitted && event.groups.length > 0) {
    return [...splitDocument({ ...event, groups: [] }, fits), ...splitGroups(event, fits)];
  }
  const piece = (messages: EventMessage[], kept: EventEntity[], missing: number[]) => {
    // What is kept is always one run of the entities.
    const start = entities.indexOf(kept[0]);
    const groups = selectGroups(event.groups, kept.map((_, i) => start + i));
    return { ...event, missing, messages, entities: kept, groups };
  };
  const split = (...pieces: DocumentEvent[]) => pieces.flatMap((one) => splitDocument(one, fits));

  if (messages.length > 1) {
    const [head, tail] = halves(messages);
    const isInHead = ({ seq }: EventEntity) => seq < tail[0].seq;
    return split(
      piece(head, entities.filter(isInHead), missing),
      piece(tail, entities.filter((entity) => !isInHead(entity)), []),
    );
  }
  if (missing.length > 0) {
    if (messages.length > 0) return split(piece(messages, entities, []), piece([], [], missing));
    if (missing.length > 1) return split(...halves(missing).map((half) => piece([], [], half)));
  }
  if (messages.length === 1) {
    const message = smallerMessages(messages[0]).find((one) => fits(piece([one], [], [])));
    if (!message) throw noRoom(event);
    const whole = piece([message], entities, []);
    return fits(whole) ? [whole] : [piece([message], [], []), ...split(piece([], entities, []))];
  }
  if (entities.length > 1) return split(...halves(entities).map((half) => piece([], half, [])));
  const last = { ...piece([], [], missing), entities: entities.map(withoutText) };
  if (!fits(last)) throw noRoom(event);
  return [last];
}

/** With no entities to follow, groups go out in chunks of their own. */
function splitGroups(event: DocumentEvent, fits: Fits): DocumentEvent[] {
  const { groups } = event, piece = { ...event, messages: [], missing: [] };
  if (fits(piece)) return [piece];
  if (groups.length > 1) {
    return halves(groups).flatMap((half) => splitGroups({ ...piece, groups: half }, fits));
  }
  const [{ name, mentions }] = groups;
  if (mentions.length <= 1 && name === "") throw noRoom(event);
  const smaller = mentions.length > 1 ? { mentions: mentions.slice(0, 1) } : { name: "" };
  return splitGroups({ ...piece, groups: [{ ...groups[0], ...smaller }] }, fits);
}

/** From the whole message to the least that can be said of it. */
function smallerMessages(message: EventMessage): EventMessage[] {
  const { text, meta, ...place } = message;
  if (meta === undefined) return [message, { ...place, textOmitted: true }];
  return [
    message,
    { ...place, meta, textOmitted: true },
    { ...place, text, metaOmitted: true },
    { ...place, textOmitted: true, metaOmitted: true },
  ];
}

function splitEntity(event: EntityEvent, fits: Fits): EntityEvent[] {
  const { meta, ...rest } = event;
  const light = meta === undefined ? rest : { ...rest, metaOmitted: true as const };
  const bare = { ...light, entity: withoutText(event.entity) };
  const fitting = [event, light, bare, { ...bare, group: undefined }].find(fits);
  if (!fitting) throw noRoom(event);
  return [fitting];
}

function withoutText({ evidence: _, ...entity }: EventEntity): EventEntity {
  return { ...entity, text: "", textOmitted: true };
}

function noRoom({ docId }: PublishedEvent): Error {
  return new Error(
    `cannot publish document ${JSON.stringify(docId)}: not even an event's header fits the ` +
      "size limit; raise the topic's max.message.bytes",
  );
}

/** A dead letter as JSON, with its bytes cut short if it would not be within `maxBytes`. */
export function fitDeadLetter(letter: DeadLetter, maxBytes: number): string {
  const json = JSON.stringify(letter);
  if (Buffer.byteLength(json) <= maxBytes) return json;
  // Base64 stays valid when it is cut at a multiple of four.
  const cut = (text: string, length: number) => text.slice(0, Math.max(0, length) & ~3);
  const bare = { ...letter, key: letter.key && cut(letter.key, 1024), bytes: "", truncated: true };
  return JSON.stringify({ ...bare, bytes: cut(letter.bytes, maxBytes - sizeOf(bare)) });
}

function sizeOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

function halves<T>(items: T[]): [T[], T[]] {
  const middle = items.length >>> 1;
  return [items.slice(0, middle), items.slice(middle)];
}
