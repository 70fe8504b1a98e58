import { Buffer } from "node:buffer";
import type { Role } from "../document/roles.ts";
import type { StoredKnowledge } from "./folder.ts";
import {
  type Columns,
  columnsOf,
  type Format,
  FORMS,
  hashOf,
  NO_POSITION,
  PER_DEGREE,
  PER_RANK,
} from "./layout.ts";
import { HashTable } from "./tables.ts";
import { decodeText } from "./entry_text.ts";
import { type Entry, type Form, identifiers, roleOfKind } from "./entry.ts";

/** An entry that goes by some name. */
export interface Candidate {
  entry: number;
  form: Form;
  kind: string;
  role: Role;
  rank: number;
}

/** Only the best-known bearers of a name are considered, which bounds the work for a mention. */
const MAX_CANDIDATES = 100;
/** Users' data may have areas that lie in each other. */
const MAX_NESTING = 8;

/** Reads a knowledge base in place. Entries are known by their index. */
export class KnowledgeBase {
  readonly columns: Columns;
  readonly size: number;
  readonly #format: Format;
  readonly #bytes: Buffer;
  readonly #kinds: string[];
  readonly #roles: Role[];
  #byId?: HashTable;

  constructor({ manifest, buffer }: StoredKnowledge) {
    this.columns = columnsOf(buffer, manifest.counts);
    this.size = manifest.counts.things;
    const { text } = this.columns;
    this.#bytes = Buffer.from(buffer, text.byteOffset, text.length);
    this.#format = manifest.format;
    this.#kinds = manifest.kinds;
    this.#roles = manifest.kinds.map(roleOfKind);
  }

  /** Where a key's names start and end. */
  #range(key: string, limit = MAX_CANDIDATES): [number, number] {
    const { buckets, fingerprints } = this.columns;
    const hash = hashOf(key);
    const bucket = Math.floor(hash / 2 ** 32), fingerprint = hash >>> 0, end = buckets[bucket + 1];
    let low = buckets[bucket];
    for (let high = end; low < high;) {
      const middle = (low + high) >>> 1;
      if (fingerprints[middle] < fingerprint) low = middle + 1;
      else high = middle;
    }
    let last = low;
    while (last < end && fingerprints[last] === fingerprint && last - low < limit) last++;
    return [low, last];
  }

  /** How many entries {@linkcode find} gives. */
  count(key: string): number {
    const [start, end] = this.#range(key);
    return end - start;
  }

  /** The entries that go by this key, best known first. */
  find(key: string, limit?: number): Candidate[] {
    const { targets, kinds, ranks } = this.columns, found: Candidate[] = [];
    for (let [low, end] = this.#range(key, limit); low < end; low++) {
      const entry = Math.floor(targets[low] / FORMS);
      found.push({
        entry,
        form: targets[low] % FORMS as Form,
        kind: this.#kinds[kinds[entry]],
        role: this.#roles[kinds[entry]],
        rank: ranks[entry] / PER_RANK,
      });
    }
    return found;
  }

  /** The entry that has this id or identifier. The first call reads all entries, to index them. */
  withId(id: string): number | undefined {
    if (!this.#byId) {
      this.#byId = new HashTable();
      for (let i = 0; i < this.size; i++) {
        const entry = this.stored(i);
        if (entry.id) this.#byId.add(hashOf(entry.id), i);
        for (const each of identifiers(entry)) this.#byId.add(hashOf(each), i);
      }
    }
    return this.#byId.get(hashOf(id.startsWith("wikipedia:") ? id.replaceAll(" ", "_") : id));
  }

  /** The entry itself or the nearest area around it that is of this kind, or -1. */
  enclosing(entry: number, kind: string): number {
    const { parents, kinds } = this.columns;
    for (let depth = 0; entry >= 0 && depth < MAX_NESTING; depth++, entry = parents[entry]) {
      if (this.#kinds[kinds[entry]] === kind) return entry;
    }
    return -1;
  }

  liesIn(entry: number, area: number): boolean {
    for (let depth = 0; entry >= 0 && depth < MAX_NESTING; depth++) {
      entry = this.columns.parents[entry];
      if (entry === area) return true;
    }
    return false;
  }

  /** An entry as it is stored: without what follows from its other fields or its areas. */
  stored(entry: number): Entry {
    const { geonames, lats, lons, kinds, ranks } = this.columns;
    const placed = lats[entry] !== NO_POSITION;
    return Object.assign(decodeText(this.#text(entry), this.#format, this.#description), {
      kind: this.#kinds[kinds[entry]],
      rank: ranks[entry] / PER_RANK,
      geonames: geonames[entry] || undefined,
      lat: placed ? lats[entry] / PER_DEGREE : undefined,
      lon: placed ? lons[entry] / PER_DEGREE : undefined,
    });
  }

  #text(index: number): string {
    const { textStarts } = this.columns;
    const start = textStarts[index], end = textStarts[index + 1];
    return this.#bytes.toString("utf8", start, end);
  }

  roleOf(entry: number): Role {
    return this.#roles[this.columns.kinds[entry]];
  }

  /** An entry's name, at less cost than all its fields. */
  nameOf(entry: number): string {
    const text = this.#text(entry), tab = text.indexOf("\t");
    return tab < 0 ? text : text.slice(0, tab);
  }

  readonly #description = (index: number): string => this.#text(this.size + index);

  describe(index: number): Entry & { id: string } {
    const entry = this.stored(index);
    if (!entry.country) {
      const territory = this.enclosing(index, "territory");
      const area = territory >= 0 ? territory : this.enclosing(index, "country");
      if (area >= 0) entry.country = this.stored(area).country;
    }
    return Object.assign(entry, { id: entry.id ?? identifiers(entry)[0] });
  }
}
