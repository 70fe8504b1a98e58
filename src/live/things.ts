import type { MentionGroup } from "../document/group.ts";
import { type Category, categoryOf } from "../render/categories.ts";
import { escapeControls } from "../render/terminal.ts";
import type { ThingView } from "./view.ts";

/** What all the groups with one `id` have in common. */
export interface Thing extends Pick<MentionGroup, "id" | "name" | "type" | "link"> {
  /** A small number that no other thing has at present, to count it by in an array. */
  readonly slot: number;
  category?: Category;
  watched: boolean;
  /** How many groups in the store have its id. */
  uses: number;
  /** By how many groups `type` leads all other types together. */
  lead: number;
  bytes: number;
}

/** About what V8 takes for a thing and for a link, besides their names. */
const BYTES = { thing: 250, link: 300 };

/** Holds each thing once, for as long as an article names it. */
export class Things {
  /** By slot. */
  readonly slots: (Thing | undefined)[] = [];
  /** Roughly the memory that they take. */
  bytes = 0;
  readonly #byId = new Map<string, Thing>();
  readonly #free: number[] = [];

  get size(): number {
    return this.#byId.size;
  }

  get(id: string): Thing | undefined {
    return this.#byId.get(id);
  }

  /** Gives the group's slot. Each call is to be matched by one of {@linkcode release}. */
  use(group: MentionGroup): number {
    const { id, type, link, via, watched } = group;
    const thing = this.#byId.get(id) ?? this.#add(group);
    thing.uses++;
    if (link && !thing.link) this.#describe(thing, { ...thing, link });
    // "Kenyan" counts for Kenya, but says nothing of its name or type.
    if (via) return thing.slot;
    // The Boyer-Moore vote, so that one wrong label does not move a name to another list.
    if (thing.lead === 0 && thing.uses > 1) this.#describe(thing, group);
    thing.lead += type === thing.type ? 1 : -1;
    if (type === thing.type) thing.watched = watched !== undefined;
    return thing.slot;
  }

  release(slot: number): void {
    const thing = this.slots[slot]!;
    if (--thing.uses > 0) return;
    this.#byId.delete(thing.id);
    this.slots[slot] = undefined;
    this.#free.push(slot);
    this.bytes -= thing.bytes;
  }

  #add(group: MentionGroup): Thing {
    const { id, name, type, link } = group;
    const slot = this.#free.pop() ?? this.slots.length;
    const watched = group.watched !== undefined;
    const thing = {
      id,
      name,
      type,
      link,
      category: undefined,
      slot,
      watched,
      uses: 0,
      lead: 0,
      bytes: 0,
    };
    this.#byId.set(id, this.slots[slot] = thing);
    this.#describe(thing, group);
    return thing;
  }

  #describe(
    thing: Thing,
    { name, type, link = thing.link }: Pick<Thing, "name" | "type" | "link">,
  ): void {
    const texts = [thing.id, name, type, ...Object.values(link ?? {})];
    const bytes = BYTES.thing + (link ? BYTES.link : 0) + 2 * texts.join("").length;
    this.bytes += bytes - thing.bytes;
    Object.assign(thing, { name, type, link, category: categoryOf({ type, link }), bytes });
  }
}

export function thingView({ id, name, type, link, watched }: Thing): ThingView {
  return { id, name: escapeControls(link?.name ?? name), type, watched: watched || undefined };
}
