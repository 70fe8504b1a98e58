import { knowledgeFiles, type KnowledgeManifest, type StoredKnowledge } from "./folder.ts";
import { KnowledgeBase } from "./knowledge_base.ts";
import * as layout from "./layout.ts";
import { DESCRIPTORS, keyOf, nameId, trimmed, wordsOf } from "./name_key.ts";
import { HashTable, NumberList, TextList } from "./tables.ts";
import { Form, identifiers, roleOfKind, type Thing } from "./thing.ts";

/** A thing as a source gives it. */
export interface Entry extends Thing {
  /** Its names beside `name`. */
  names?: [name: string, form: Form][];
  /** Identifiers of up to three areas around it, innermost first. They may be added later. */
  within?: string[];
}

/** These keep the result under about 1 GB. */
export const LIMITS = { things: 10_000_000, names: 40_000_000, kinds: 256 } as const;

/** The numbers of a thing's row. `WITHIN` starts three hashes of identifiers. */
const [TEXT, KIND, RANK, GEONAMES, LAT, LON, PARENT, WITHIN, ROW] = [0, 1, 2, 3, 4, 5, 6, 7, 10];

/** Collects things and their names. Its memory grows with what is kept, not with what was read. */
export class KnowledgeBuilder {
  readonly sources: KnowledgeManifest["sources"] = [];
  readonly #kinds: string[] = [];
  readonly #rows = new NumberList();
  readonly #texts = new TextList();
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
   * an `id`.
   */
  add(entry: Entry, { overwrite = false } = {}): void {
    if (!entry.id && identifiers(entry).length === 0) entry = { ...entry, id: this.#nameId(entry) };
    const known = this.#indexOf(entry);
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

  has(thing: Thing): boolean {
    return this.#indexOf(thing) !== undefined;
  }

  /** The id of its name, with what tells it from an earlier namesake: `name:port-amara:au`. */
  #nameId(entry: Entry): string {
    let id = nameId(wordsOfName(entry.name, entry.kind));
    for (;;) {
      const index = this.#byIdentifier.get(layout.hashOf(id));
      const difference = index !== undefined && differenceOf(entry, this.#read(index));
      if (!difference) return id;
      id += `:${difference}`;
    }
  }

  #read(index: number): Thing {
    const row = this.#rows.values.subarray(index * ROW);
    const fields = this.#texts.text(row[TEXT]).split("\t");
    return {
      ...Object.fromEntries(
        layout.TEXT_FIELDS.map((field, i) => [field, fields[i]]).filter(([, value]) => value),
      ),
      kind: this.#kinds[row[KIND]],
      ...row[GEONAMES] && { geonames: row[GEONAMES] },
      ...row[LAT] !== layout.NO_POSITION &&
        { lat: row[LAT] / layout.PER_DEGREE, lon: row[LON] / layout.PER_DEGREE },
    };
  }

  /** Makes room for a new position or country. */
  #forgetPlace(index: number, { lat, country }: Entry): void {
    const row = this.#rows.values.subarray(index * ROW, (index + 1) * ROW);
    const old = this.#read(index).country;
    if (lat !== undefined) row[LAT] = layout.NO_POSITION;
    if (country && old && country !== old) row.fill(0, WITHIN)[PARENT] = -1;
  }

  #indexOf(thing: Thing): number | undefined {
    return allIdentifiers(thing).map((each) => this.#byIdentifier.get(layout.hashOf(each)))
      .find((index) => index !== undefined);
  }

  #append(thing: Thing): number {
    checkLimit("things", this.size + 1);
    this.#rows.push(0, 0, 0, 0, layout.NO_POSITION, 0, -1, 0, 0, 0);
    return this.#write(this.size - 1, thing);
  }

  #merge(index: number, entry: Entry, overwrite: boolean): number {
    const old = this.#read(index);
    const id = entry.id ?? old.id ?? identifiers(old)[0];
    for (const each of identifiers(entry)) this.#byIdentifier.add(layout.hashOf(each), index);
    const given = Object.fromEntries(Object.entries(entry).filter(([, value]) => value));
    // A table that only adds an alias to a country calls it a place, which must not unmake it.
    const kind = overwrite && roleOfKind(entry.kind) !== roleOfKind(old.kind)
      ? entry.kind
      : old.kind;
    return this.#write(index, { ...entry, ...old, ...overwrite && given, kind, id });
  }

  #write(index: number, thing: Thing): number {
    const row = this.#rows.values.subarray(index * ROW);
    if (!this.#kinds.includes(thing.kind)) checkLimit("kinds", this.#kinds.push(thing.kind));
    row[KIND] = this.#kinds.indexOf(thing.kind);
    const stored = { ...thing, id: thing.id === identifiers(thing)[0] ? "" : thing.id };
    row[TEXT] = this.#texts.add(
      layout.TEXT_FIELDS.map((field) => String(stored[field] ?? "").replace(/\s+/g, " "))
        .join("\t").trimEnd(),
    );
    row[RANK] = Math.max(row[RANK], Math.min(255, Math.round(thing.rank * layout.PER_RANK)));
    row[GEONAMES] = thing.geonames ?? 0;
    if (row[LAT] === layout.NO_POSITION && thing.lat !== undefined && thing.lon !== undefined) {
      row[LAT] = Math.round(thing.lat * layout.PER_DEGREE);
      row[LON] = Math.round(thing.lon * layout.PER_DEGREE);
    }
    for (const each of allIdentifiers(thing)) this.#byIdentifier.add(layout.hashOf(each), index);
    return index;
  }

  /** The contents of the folder, by file name. The same entries give the same bytes. */
  files(): Promise<Record<string, Uint8Array>> {
    const rows = this.#rows.values, names = this.#names.values, order = this.#sortedNames();
    const counts = { things: this.size, names: order.length, textBytes: 0 };
    for (let i = 0; i < this.size; i++) {
      counts.textBytes += this.#texts.bytes(rows[i * ROW + TEXT]).length;
    }
    const data = new Uint8Array(layout.sizeOf(counts));
    const columns = layout.columnsOf(data.buffer, counts);
    order.forEach((name, i) => {
      columns.buckets[Math.floor(names[2 * name] / 2 ** 32) + 1]++;
      columns.fingerprints[i] = names[2 * name] >>> 0;
      columns.targets[i] = names[2 * name + 1];
    });
    for (let i = 0; i < layout.BUCKETS; i++) columns.buckets[i + 1] += columns.buckets[i];
    for (let i = 0; i < this.size; i++) {
      const row = rows.subarray(i * ROW, (i + 1) * ROW), text = this.#texts.bytes(row[TEXT]);
      columns.text.set(text, columns.textStarts[i]);
      columns.textStarts[i + 1] = columns.textStarts[i] + text.length;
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

  /** Indices of names in the order of the file. A thing keeps a name once, in its first form. */
  #sortedNames(): Uint32Array {
    const names = this.#names.values, rows = this.#rows.values;
    const thing = (name: number) => Math.floor(names[2 * name + 1] / layout.FORMS);
    const rank = (name: number) => rows[thing(name) * ROW + RANK];
    return new Uint32Array(this.#names.length / 2).map((_, i) => i)
      .sort((a, b) =>
        names[2 * a] - names[2 * b] || rank(b) - rank(a) || names[2 * a + 1] - names[2 * b + 1]
      )
      .filter((name, i, all) =>
        i === 0 || names[2 * name] !== names[2 * all[i - 1]] || thing(name) !== thing(all[i - 1])
      );
  }
}

/** Two places of one name that are further apart than this, in degrees, are two. */
const SAME_PLACE = 0.25;

/** What shows that `entry` is not `known`, though they share a name. */
function differenceOf(entry: Thing, known: Thing): string | undefined {
  const { kind, country, ticker, lat, lon } = entry;
  if (roleOfKind(kind) !== roleOfKind(known.kind)) return wordsOf(kind).join("-");
  if (country && known.country && country !== known.country) return country.toLowerCase();
  if (ticker && known.ticker && ticker !== known.ticker) return ticker.toLowerCase();
  const isFar = Math.hypot(lat! - known.lat!, lon! - known.lon!) > SAME_PLACE;
  return isFar ? `${lat!.toFixed(1)},${lon!.toFixed(1)}` : undefined;
}

function allIdentifiers(thing: Thing): string[] {
  return thing.id ? [thing.id, ...identifiers(thing)] : identifiers(thing);
}

function wordsOfName(name: string, kind: string): string[] {
  return roleOfKind(kind) === "organisation" ? trimmed(wordsOf(name)) : wordsOf(name);
}

const AREA_WORDS = new RegExp(
  "^(?:(?:state|province|county|region|republic|city|municipality|borough) of |county )|" +
    " (?:province|state|region|oblast|krai|governorate|prefecture|department|county|parish|district)$",
);

function* keysOf({ name, names = [], kind, ticker }: Entry): Generator<[string, Form]> {
  // No name has this sign, so a ticker is found only by what looks for one.
  if (ticker) yield [`#${ticker}`, Form.ticker];
  for (const [text, given] of [[name, Form.name] as const, ...names]) {
    const words = wordsOfName(text, kind), key = keyOf(words);
    const isAcronym = given === Form.alias && /^(?:[A-Z]\.?){2,5}$/.test(text);
    const form = isAcronym ? Form.acronym : given;
    // Apart from the plain name, since a thing has each key in one form only.
    yield [form === Form.nationality ? `~${key}` : key, form];
    if (form > Form.alias) continue;
    const short = kind === "province" || kind === "county"
      ? key.replace(AREA_WORDS, "")
      : kind === "company"
      ? keyOf(trimmed(words, DESCRIPTORS))
      : key;
    if (short !== key) yield [short, Form.short];
  }
}

function checkLimit(what: keyof typeof LIMITS, count: number): void {
  if (count <= LIMITS[what]) return;
  throw new RangeError(`a base holds at most ${LIMITS[what].toLocaleString("en")} ${what}`);
}
