import type {
  DocumentInput,
  DocumentTagger,
  Entity,
  Passage,
  TaggedDocument,
} from "../document/document.ts";
import { selectGroups } from "../document/group.ts";
import { resultOf, StageRunner, type StageSettings, stagesFor, withGroups } from "./stages.ts";

export interface AnalyserSettings extends StageSettings {
  minConfidence?: number;
  /** Undefined keeps all. */
  types?: string[];
}

export interface SpanFinder {
  find(documents: readonly DocumentInput[]): Promise<Entity[][]>;
}

/** How much text of earlier parts is kept with its entities, in characters. */
const MOST_REMEMBERED = 500_000;
/** Counted for each passage, so that a flood of tiny ones is bounded as well. */
const PASSAGE_COST = 100;

/** Finds documents' entities, and runs the later stages on them. */
export class Analyser {
  readonly #stages: StageRunner;
  readonly #remembered = new Map<string, Entity[]>();
  #rememberedSize = 0;

  constructor(private readonly finder: SpanFinder, private readonly settings: AnalyserSettings) {
    this.#stages = new StageRunner(stagesFor(settings), settings.roles);
  }

  async analyse(documents: readonly DocumentInput[]): Promise<TaggedDocument[]> {
    const found = await this.finder.find(documents);
    const results = [];
    for (const [i, { passages, earlier = [] }] of documents.entries()) {
      const own = this.#confident(found[i]);
      const hasPast = earlier.length > 0 && own.length > 0;
      results.push(this.#ofWantedTypes(
        hasPast
          ? await this.#after(earlier, passages, own)
          : resultOf(this.#stages.run(passages, own)),
      ));
    }
    return results;
  }

  /** A later part is grouped and linked together with the earlier ones, and then cut out again. */
  async #after(earlier: Passage[], passages: Passage[], own: Entity[]): Promise<TaggedDocument> {
    // Slices of one long passage share a `seq`, so the earlier ones get numbers of their own.
    const base = Math.min(0, ...passages.slice(0, 1).map(({ seq }) => seq)) - earlier.length;
    const before = earlier.map((passage, i) => ({ ...passage, seq: base + i }));
    const past = (await this.#entitiesOf(earlier)).flatMap((entities, i) =>
      entities.map((entity) => ({ ...entity, seq: base + i }))
    );
    const earlierIds = new Map<string, string>();
    for (const { name, id, link } of this.#stages.run(before, past).groups) {
      if (link) earlierIds.set(name.key, id);
    }
    const all = this.#stages.run([...before, ...passages], [...past, ...own], earlierIds);
    const groups = selectGroups(resultOf(all).groups, own.map((_, i) => past.length + i));
    return { entities: own, groups };
  }

  /** Each passage is tagged by itself, so that what was found for one part holds for the next. */
  async #entitiesOf(passages: Passage[]): Promise<Entity[][]> {
    const keys = passages.map(({ text, tokens }) => tokens ? JSON.stringify(tokens) : `\n${text}`);
    const known = passages.map(({ features }, i) =>
      features ? undefined : this.#remembered.get(keys[i])
    );
    const unknown = [...passages.keys()].filter((i) => !known[i]);
    if (unknown.length === 0) return known as Entity[][];
    const found = await this.finder.find(unknown.map((i) => ({ passages: [passages[i]] })));
    if (this.#rememberedSize > MOST_REMEMBERED) {
      this.#remembered.clear();
      this.#rememberedSize = 0;
    }
    unknown.forEach((i, j) => {
      known[i] = this.#confident(found[j]);
      if (passages[i].features) return;
      this.#remembered.set(keys[i], known[i]);
      this.#rememberedSize += keys[i].length + PASSAGE_COST;
    });
    return known as Entity[][];
  }

  #confident(entities: Entity[]): Entity[] {
    const { minConfidence } = this.settings;
    return minConfidence
      ? entities.filter(({ confidence }) => confidence >= minConfidence)
      : entities;
  }

  /** Last of all, since entities of other types help to link those that are wanted. */
  #ofWantedTypes(document: TaggedDocument): TaggedDocument {
    const { types } = this.settings, { entities, groups } = document;
    if (!types) return document;
    const kept = [...entities.keys()].filter((i) => types.includes(entities[i].type));
    return { entities: kept.map((i) => entities[i]), groups: selectGroups(groups, kept) };
  }
}

/** Any tagger's entities with their groups. One without `analyse` gets no links. */
export async function analyseWith(
  tagger: DocumentTagger,
  document: DocumentInput,
): Promise<TaggedDocument> {
  return await tagger.analyse?.(document) ??
    withGroups(document.passages, await tagger.tagDocument(document));
}
