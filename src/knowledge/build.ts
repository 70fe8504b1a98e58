import { basename } from "node:path";
import { replaceFolder } from "../files/atomic.ts";
import type { DecodeOptions } from "../files/encoding.ts";
import { FileError } from "../files/file_error.ts";
import { KnowledgeBuilder } from "./builder.ts";
import type { SourceEntry } from "./entry.ts";
import type { KnowledgeManifest, StoredKnowledge } from "./folder.ts";
import { KnowledgeBase } from "./knowledge_base.ts";
import { matchRecord } from "./record_matching.ts";
import { GEONAMES_CREDIT, readGeoNames } from "./sources/geonames.ts";
import { readOwnTable } from "./sources/table.ts";
import { readWikidata, WIKIDATA_CREDIT } from "./sources/wikidata.ts";

export const BUILD_DEFAULTS = { minSitelinks: 10, minPopulation: 500 } as const;

export interface BuildOptions {
  /** What to add to. Its entries keep their ids. */
  base?: StoredKnowledge;
  wikidata?: string[];
  geonames?: string[];
  tables?: string[];
  /** How the tables' bytes become text. */
  decoding?: DecodeOptions;
  minSitelinks?: number;
  minPopulation?: number;
  /** Hears how many entries a file has given so far, now and then and at its end. */
  onProgress?: (path: string, count: number) => void;
}

const PROGRESS_EVERY = 100_000;
const OWN_LICENCE = "the user's own";

/** The user's files and dumps that `old` was built from, and a build with `options` would lack. */
export function lostSources(old: KnowledgeManifest, options: BuildOptions): string[] {
  const kept = [
    ...options.base?.manifest.sources.map(({ name }) => name) ?? [],
    ...options.tables?.map((path) => basename(path)) ?? [],
    options.geonames && GEONAMES_CREDIT.name,
    options.wikidata && WIKIDATA_CREDIT.name,
  ];
  return old.sources.filter(({ name, licence }) =>
    licence === OWN_LICENCE || name === GEONAMES_CREDIT.name || name === WIKIDATA_CREDIT.name
  ).map(({ name }) => name).filter((name) => !kept.includes(name));
}

/** Writes a knowledge base to the folder `out`, as a whole or not at all. Gives its size in entries. */
export async function buildKnowledge(out: string, options: BuildOptions): Promise<number> {
  const { minSitelinks = BUILD_DEFAULTS.minSitelinks } = options;
  const { minPopulation = BUILD_DEFAULTS.minPopulation } = options;
  const builder = new KnowledgeBuilder(options.base);
  const base = options.base && new KnowledgeBase(options.base);
  async function add(
    path: string,
    entries: AsyncIterable<SourceEntry>,
    credit: KnowledgeManifest["sources"][number],
    { whyEmpty, remedy, overwrite }: { whyEmpty: string; remedy: string; overwrite?: boolean },
  ): Promise<void> {
    let count = 0;
    for await (const entry of entries) {
      const match = base && !entry.id && !builder.has(entry) ? matchRecord(entry, base) : undefined;
      try {
        builder.add(match ? { ...entry, id: match } : entry, { overwrite });
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        throw new FileError(`${error.message}; ${remedy}`, { path });
      }
      if (++count % PROGRESS_EVERY === 0) options.onProgress?.(path, count);
    }
    if (count === 0) throw new FileError(`nothing was kept: ${whyEmpty}`, { path });
    options.onProgress?.(path, count);
    if (!builder.sources.some(({ name }) => name === credit.name)) builder.sources.push(credit);
  }

  // An entry's first source decides its kind and its areas, which GeoNames knows best.
  for (const path of options.geonames ?? []) {
    await add(path, readGeoNames(path, minPopulation), GEONAMES_CREDIT, {
      whyEmpty: `it has no area, and no town of ${minPopulation} people`,
      remedy: "raise --min-population",
    });
  }
  for (const path of options.wikidata ?? []) {
    await add(path, readWikidata(path, minSitelinks), WIKIDATA_CREDIT, {
      whyEmpty: `no item with an English name has ${minSitelinks} sitelinks`,
      remedy: "raise --min-sitelinks",
    });
  }
  for (const path of options.tables ?? []) {
    await add(path, readOwnTable(path, options.decoding), {
      name: basename(path),
      licence: OWN_LICENCE,
    }, {
      whyEmpty: "it has no rows",
      remedy: "give fewer",
      overwrite: true,
    });
  }
  await replaceFolder(out, builder.files());
  return builder.size;
}
