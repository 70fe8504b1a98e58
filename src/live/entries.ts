import type { MentionGroup } from "../document/group.ts";
import { type Category, categoryOf } from "../render/categories.ts";
import { escapeControls } from "../render/terminal.ts";
import type { EntryView } from "./view.ts";

/** What all the groups with one `id` have in common. */
export interface Entry extends Pick<MentionGroup, "id" | "name" | "type" | "role" | "link"> {
  /** A small number that no other entry has at present, to count it by in an array. */
  readonly slot: number;
  category?: Category;
  watched: boolean;
  /** How many groups in the store have its id. */
  uses: number;
  /** By how many groups `type` leads all other types together. */
  lead: number;
  bytes: number;
}

/** About what V8 takes for an entry and for a link, besides their names. */
const BYTES = { entry: 250, link: 300 };

/** Holds each entry once, for as long as an article names it. */
export class Entries {
  /** By slot. */
  readonly slots: (Entry | undefined)[] = [];
  /** Roughly the memory that they take. */
  bytes = 0;
  readonly #byId = new Map<string, Entry>();
  readonly #free: number[] = [];

  get size(): number {
    return this.#byId.size;
  }

  get(id: string): Entry | undefined {
    return this.#byId.get(id);
  }

  /** Gives the group's slot. Each call is to be matched by one of {@linkcode release}. */
  use(group: MentionGroup): number {
    const { id, type, link, via, watched } = group;
    const entry = this.#byId.get(id) ?? this.#add(group);
    entry.uses++;
    // A topic may begin with events of a release whose links had no description.
    if (link && (!entry.link || (link.description && !entry.link.description))) {
      this.#describe(entry, { ...entry, link });
    }
    // "Kenyan" counts for Kenya, but says nothing of its name or type.
    if (via) return entry.slot;
    // The Boyer-Moore vote, so that one wrong label does not move a name to another list.
    if (entry.lead === 0 && entry.uses > 1) this.#describe(entry, group);
    entry.lead += type === entry.type ? 1 : -1;
    if (type === entry.type) entry.watched = watched !== undefined;
    return entry.slot;
  }

  release(slot: number): void {
    const entry = this.slots[slot]!;
    if (--entry.uses > 0) return;
    this.#byId.delete(entry.id);
    this.slots[slot] = undefined;
    this.#free.push(slot);
    this.bytes -= entry.bytes;
  }

  #add(group: MentionGroup): Entry {
    const { id, name, type, role, link } = group;
    const slot = this.#free.pop() ?? this.slots.length;
    const watched = group.watched !== undefined;
    const entry = {
      id,
      name,
      type,
      role,
      link,
      category: undefined,
      slot,
      watched,
      uses: 0,
      lead: 0,
      bytes: 0,
    };
    this.#byId.set(id, this.slots[slot] = entry);
    this.#describe(entry, group);
    return entry;
  }

  #describe(
    entry: Entry,
    { name, type, role, link = entry.link }: Pick<Entry, "name" | "type" | "role" | "link">,
  ): void {
    const texts = [entry.id, name, type, ...Object.values(link ?? {})];
    const bytes = BYTES.entry + (link ? BYTES.link : 0) + 2 * texts.join("").length;
    this.bytes += bytes - entry.bytes;
    const category = categoryOf({ type, role, link });
    Object.assign(entry, { name, type, role, link, category, bytes });
  }
}

export function entryView({ id, name, type, link, watched }: Entry): EntryView {
  return {
    id,
    name: escapeControls(link?.name ?? name),
    type,
    description: link?.description && escapeControls(link.description),
    watched: watched || undefined,
  };
}
