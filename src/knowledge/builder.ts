import { knowledgeFiles, type KnowledgeManifest, type StoredKnowledge } from "./folder.ts";
import { KnowledgeBase } from "./knowledge_base.ts";
import * as layout from "./layout.ts";
import { nameId, wordsOf } from "./name_key.ts";
import { keysOf, wordsOfName } from "./index_keys.ts";
import { decodeText, encodeText } from "./entry_text.ts";
import { HashTable, NumberList, TextList } from "./tables.ts";
import { type Entry, identifiers, roleOfKind, type SourceEntry } from "./entry.ts";

/** These keep the result under about 1 GB. */
export const LIMITS = { entries: 10_000_000, names: 40_000_000, kinds: 256 } as const;

/** The numbers of an entry's row. `WITHIN` starts three hashes of identifiers. */
const [TEXT, KIND, RANK, GEONAMES, LAT, LON, PARENT, WITHIN, ROW] = [0, 1, 2, 3, 4, 5, 6, 7, 10];

/** Collects entries and their names. Its memory grows with what is kept, not with what was read. */
export class KnowledgeBuilder {
  readonly sources: KnowledgeManifest["sources"] = [];
  readonly #kinds: string[] = [];
  readonly #rows = new NumberList();
  readonly #texts = new TextList();
  readonly #descriptions = new TextList();
  readonly #byDescription = new HashTable();
  /** Pairs of a name's hash and its target. */
  readonly #names = new NumberList();
  readonly #byIdentifier = new HashTable();

  /** Starts with all of `base`, if there is one. */
  constructor(base?: StoredKnowledge) {
    if (!base) return;
    this.sources.push(...base.manifest.sources);
    const kb = new KnowledgeBase(base);
    const { buckets, fingerprints, targets, parents } = kb.columns;
    parents.forEach((parent, index) => {
      this.#append(kb.stored(index));
      this.#rows.values[index * ROW + PARENT] = parent;
    });
    for (let bucket = 0; bucket < layout.BUCKETS; bucket++) {
      for (let i = buckets[bucket]; i < buckets[bucket + 1]; i++) {
        this.#names.push(bucket * 2 ** 32 + fingerprints[i], targets[i]);
      }
    }
  }

  get size(): number {
    return this.#rows.length / ROW;
  }

  /**
   * An entry that shares an identifier with an earlier one adds its names to that, and the fields
   * that were missing; with `overwrite`, all its fields. The earlier id stays, unless the entry has
   * an `id`. With `apart`, it is a new entry whatever it shares.
   */
  add(entry: SourceEntry, { overwrite = false, apart = false } = {}): void {
    if (!entry.id && identifiers(entry).length === 0) entry = { ...entry, id: this.#nameId(entry) };
    const known = apart ? undefined : this.#indexOf(entry);
    if (known !== undefined && overwrite) this.#forgetPlace(known, entry);
    const index = known === undefined ? this.#append(entry) : this.#merge(known, entry, overwrite);
    entry.within?.slice(0, 3).forEach((area, i) => {
      this.#rows.values[index * ROW + WITHIN + i] ||= layout.hashOf(area);
    });
    for (const [key, form] of keysOf(entry)) {
      this.#names.push(layout.hashOf(key), index * layout.FORMS + form);
    }
    checkLimit("names", this.#names.length / 2);
  }

  has(entry: Entry): boolean {
    return this.#indexOf(entry) !== undefined;
  }

  /** The id of its name, with what tells it from an earlier namesake: `name:port-amara:au`. */
  #nameId(entry: SourceEntry): string {
    let id = nameId(wordsOfName(entry.name, entry.kind));
    for (;;) {
      const index = this.#byIdentifier.get(layout.hashOf(id));
      const difference = index !== undefined && differenceOf(entry, this.#read(index));
      if (!difference) return id;
      id += `:${difference}`;
    }
  }

  #read(index: number): Entry {
    const row = this.#rows.values.subarray(index * ROW);
    const fields = decodeText(
      this.#texts.text(row[TEXT]),
      layout.FORMAT,
      (i) => this.#descriptions.text(i),
    );
    return {
      ...defined(fields),
      kind: this.#kinds[row[KIND]],
      rank: row[RANK] / layout.PER_RANK,
      ...row[GEONAMES] && { geonames: row[GEONAMES] },
      ...row[LAT] !== layout.NO_POSITION &&
        { lat: row[LAT] / layout.PER_DEGREE, lon: row[LON] / layout.PER_DEGREE },
    };
  }

  /** Makes room for a new position or country. */
  #forgetPlace(index: number, { lat, country }: SourceEntry): void {
    const row = this.#rows.values.subarray(index * ROW, (index + 1) * ROW);
    const old = this.#read(index).country;
    if (lat !== undefined) row[LAT] = layout.NO_POSITION;
    if (country && old && country !== old) row.fill(0, WITHIN)[PARENT] = -1;
  }

  #indexOf(entry: Entry): number | undefined {
    return allIdentifiers(entry).map((each) => this.#byIdentifier.get(layout.hashOf(each)))
      .find((index) => index !== undefined);
  }

  #append(entry: Entry): number {
    checkLimit("entries", this.size + 1);
    this.#rows.push(0, 0, 0, 0, layout.NO_POSITION, 0, -1, 0, 0, 0);
    return this.#write(this.size - 1, entry);
  }

  #merge(index: number, entry: SourceEntry, overwrite: boolean): number {
    const old = this.#read(index);
    const id = entry.id ?? old.id ?? identifiers(old)[0];
    for (const each of identifiers(entry)) this.#byIdentifier.add(layout.hashOf(each), index);
    // A table that only adds an alias to a country calls it a place, which must not unmake it.
    const kind = overwrite && roleOfKind(entry.kind) !== roleOfKind(old.kind)
      ? entry.kind
      : old.kind;
    return this.#write(index, { ...entry, ...old, ...overwrite && defined(entry), kind, id });
  }

  #write(index: number, entry: Entry): number {
    const row = this.#rows.values.subarray(index * ROW);
    if (!this.#kinds.includes(entry.kind)) checkLimit("kinds", this.#kinds.push(entry.kind));
    row[KIND] = this.#kinds.indexOf(entry.kind);
    row[TEXT] = this.#texts.add(encodeText(entry, (text) => this.#share(text)));
    row[RANK] = Math.max(row[RANK], Math.min(255, Math.round(entry.rank * layout.PER_RANK)));
    row[GEONAMES] = entry.geonames ?? 0;
    if (row[LAT] === layout.NO_POSITION && entry.lat !== undefined && entry.lon !== undefined) {
      row[LAT] = Math.round(entry.lat * layout.PER_DEGREE);
      row[LON] = Math.round(entry.lon * layout.PER_DEGREE);
    }
    for (const each of allIdentifiers(entry)) this.#byIdentifier.add(layout.hashOf(each), index);
    return index;
  }

  #share(description: string): number {
    const hash = layout.hashOf(description);
    const index = this.#byDescription.get(hash) ?? this.#descriptions.add(description);
    this.#byDescription.add(hash, index);
    return index;
  }

  /**
   * Gives each entry the id that it has in `earlier`, unless that is a `name:` id. Throws if one of
   * those ids would be lost.
   */
  keepIds(earlier: KnowledgeBase): void {
    const kept = new Set<number>();
    for (let i = 0; i < earlier.size; i++) {
      const entry = earlier.describe(i), { id } = entry;
      if (id.startsWith("name:")) continue;
      const index = this.#indexOf(entry);
      if (index === undefined || kept.has(index)) throw new Error(`${id} would be lost`);
      kept.add(index);
      const now = this.#read(index);
      if ((now.id ?? identifiers(now)[0]) !== id) this.#write(index, { ...now, id });
    }
  }

  /** The contents of the folder, by file name. The same entries give the same bytes. */
  files(): Record<string, Uint8Array> {
    const rows = this.#rows.values, names = this.#names.values, order = this.#sortedNames();
    const descriptions = this.#descriptions.length, texts = this.size + descriptions;
    const textOf = (i: number) =>
      i < this.size
        ? this.#texts.bytes(rows[i * ROW + TEXT])
        : this.#descriptions.bytes(i - this.size);
    const counts = { things: this.size, names: order.length, textBytes: 0, descriptions };
    for (let i = 0; i < texts; i++) counts.textBytes += textOf(i).length;
    const data = new Uint8Array(layout.sizeOf(counts));
    const columns = layout.columnsOf(data.buffer, counts);
    order.forEach((name, i) => {
      columns.buckets[Math.floor(names[2 * name] / 2 ** 32) + 1]++;
      columns.fingerprints[i] = names[2 * name] >>> 0;
      columns.targets[i] = names[2 * name + 1];
    });
    for (let i = 0; i < layout.BUCKETS; i++) columns.buckets[i + 1] += columns.buckets[i];
    for (let i = 0; i < texts; i++) {
      const text = textOf(i);
      columns.text.set(text, columns.textStarts[i]);
      columns.textStarts[i + 1] = columns.textStarts[i] + text.length;
    }
    for (let i = 0; i < this.size; i++) {
      const row = rows.subarray(i * ROW, (i + 1) * ROW);
      columns.parents[i] = row[PARENT] >= 0 ? row[PARENT] : this.#parentOf(i, row);
      columns.geonames[i] = row[GEONAMES];
      columns.lats[i] = row[LAT];
      columns.lons[i] = row[LON];
      columns.kinds[i] = row[KIND];
      columns.ranks[i] = row[RANK];
    }
    return knowledgeFiles({ sources: this.sources, kinds: this.#kinds, counts }, data);
  }

  #parentOf(index: number, row: Float64Array): number {
    for (const hash of row.subarray(WITHIN)) {
      const parent = hash === 0 ? undefined : this.#byIdentifier.get(hash);
      if (parent !== undefined && parent !== index) return parent;
    }
    return -1;
  }

  /** Indices of names in the order of the file. An entry keeps a name once, in its first form. */
  #sortedNames(): Uint32Array {
    const names = this.#names.values, rows = this.#rows.values;
    const entry = (name: number) => Math.floor(names[2 * name + 1] / layout.FORMS);
    const rank = (name: number) => rows[entry(name) * ROW + RANK];
    return new Uint32Array(this.#names.length / 2).map((_, i) => i)
      .sort((a, b) =>
        names[2 * a] - names[2 * b] || rank(b) - rank(a) || names[2 * a + 1] - names[2 * b + 1]
      )
      .filter((name, i, all) =>
        i === 0 || names[2 * name] !== names[2 * all[i - 1]] || entry(name) !== entry(all[i - 1])
      );
  }
}

/** Two places of one name that are further apart than this, in degrees, are two. */
const SAME_PLACE = 0.25;

/** What shows that `entry` is not `known`, though they share a name. */
function differenceOf(entry: Entry, known: Entry): string | undefined {
  const { kind, country, ticker, lat, lon } = entry;
  if (roleOfKind(kind) !== roleOfKind(known.kind)) return wordsOf(kind).join("-");
  if (country && known.country && country !== known.country) return country.toLowerCase();
  if (ticker && known.ticker && ticker !== known.ticker) return ticker.toLowerCase();
  const isFar = Math.hypot(lat! - known.lat!, lon! - known.lon!) > SAME_PLACE;
  return isFar ? `${lat!.toFixed(1)},${lon!.toFixed(1)}` : undefined;
}

/** Without the fields that are undefined, which would hide another's when the two are spread. */
function defined<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;
}

function allIdentifiers(entry: Entry): string[] {
  return entry.id ? [entry.id, ...identifiers(entry)] : identifiers(entry);
}

function checkLimit(what: keyof typeof LIMITS, count: number): void {
  if (count <= LIMITS[what]) return;
  throw new RangeError(`a base holds at most ${LIMITS[what].toLocaleString("en")} ${what}`);
}
