import type { Role } from "../document/roles.ts";
import type { StoredKnowledge } from "./folder.ts";
import {
  type Columns,
  columnsOf,
  FORMS,
  hashOf,
  NO_POSITION,
  PER_DEGREE,
  PER_RANK,
} from "./layout.ts";
import { type Form, identifiers, roleOfKind, type Thing } from "./thing.ts";

/** A thing that goes by some name. */
export interface Candidate {
  thing: number;
  form: Form;
  kind: string;
  role: Role;
  rank: number;
}

/** Only the best-known bearers of a name are considered, which bounds the work for a mention. */
const MOST_CANDIDATES = 100;
/** Users' data may have areas that lie in each other. */
const DEEPEST_NESTING = 8;

const decoder = new TextDecoder();

/** Reads a knowledge base in place. Things are known by their index. */
export class KnowledgeBase {
  readonly columns: Columns;
  readonly #kinds: string[];
  readonly #roles: Role[];

  constructor({ manifest, buffer }: StoredKnowledge) {
    this.columns = columnsOf(buffer, manifest.counts);
    this.#kinds = manifest.kinds;
    this.#roles = manifest.kinds.map(roleOfKind);
  }

  /** The things that go by this key, best known first. */
  find(key: string): Candidate[] {
    const { buckets, fingerprints, targets, kinds, ranks } = this.columns;
    const hash = hashOf(key);
    const bucket = Math.floor(hash / 2 ** 32), fingerprint = hash >>> 0, end = buckets[bucket + 1];
    let low = buckets[bucket];
    for (let high = end; low < high;) {
      const middle = (low + high) >>> 1;
      if (fingerprints[middle] < fingerprint) low = middle + 1;
      else high = middle;
    }
    const found: Candidate[] = [];
    for (
      ;
      low < end && fingerprints[low] === fingerprint && found.length < MOST_CANDIDATES;
      low++
    ) {
      const thing = Math.floor(targets[low] / FORMS);
      found.push({
        thing,
        form: targets[low] % FORMS as Form,
        kind: this.#kinds[kinds[thing]],
        role: this.#roles[kinds[thing]],
        rank: ranks[thing] / PER_RANK,
      });
    }
    return found;
  }

  /** The thing itself or the nearest area around it that is of this kind, or -1. */
  enclosing(thing: number, kind: string): number {
    const { parents, kinds } = this.columns;
    for (let depth = 0; thing >= 0 && depth < DEEPEST_NESTING; depth++, thing = parents[thing]) {
      if (this.#kinds[kinds[thing]] === kind) return thing;
    }
    return -1;
  }

  liesIn(thing: number, area: number): boolean {
    for (let depth = 0; thing >= 0 && depth < DEEPEST_NESTING; depth++) {
      thing = this.columns.parents[thing];
      if (thing === area) return true;
    }
    return false;
  }

  /** A thing as it is stored: without what follows from its other fields or its areas. */
  stored(thing: number): Thing {
    const { text, textStarts, geonames, lats, lons, kinds, ranks } = this.columns;
    const [name, wikidata, country, admin, cik, ticker, id] = decoder
      .decode(text.slice(textStarts[thing], textStarts[thing + 1])).split("\t");
    const placed = lats[thing] !== NO_POSITION;
    return {
      name,
      kind: this.#kinds[kinds[thing]],
      rank: ranks[thing] / PER_RANK,
      id: id || undefined,
      wikidata: wikidata || undefined,
      geonames: geonames[thing] || undefined,
      cik: Number(cik) || undefined,
      admin: admin || undefined,
      ticker: ticker || undefined,
      country: country || undefined,
      lat: placed ? lats[thing] / PER_DEGREE : undefined,
      lon: placed ? lons[thing] / PER_DEGREE : undefined,
    };
  }

  describe(index: number): Thing & { id: string } {
    const thing = this.stored(index);
    if (!thing.country) {
      const territory = this.enclosing(index, "territory");
      const area = territory >= 0 ? territory : this.enclosing(index, "country");
      if (area >= 0) thing.country = this.stored(area).country;
    }
    return { ...thing, id: thing.id ?? identifiers(thing)[0] };
  }
}
