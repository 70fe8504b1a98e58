import type {
  DocumentInput,
  DocumentTagger,
  Entity,
  TaggedDocument,
} from "../document/document.ts";
import type { Roles } from "../document/roles.ts";
import { groupMentions } from "./groups.ts";

/** Plain data and shared memory, since it is sent to each Worker. */
export interface AnalyserSettings {
  minConfidence?: number;
  /** Undefined keeps all. */
  types?: string[];
  roles?: Roles;
}

export interface SpanFinder {
  find(documents: readonly DocumentInput[]): Promise<Entity[][]>;
}

/** Finds documents' entities, and runs the later stages on them. */
export class Analyser {
  constructor(private readonly finder: SpanFinder, private readonly settings: AnalyserSettings) {}

  async analyse(documents: readonly DocumentInput[]): Promise<TaggedDocument[]> {
    const { minConfidence = 0, types } = this.settings;
    return (await this.finder.find(documents)).map((found) =>
      withGroups(
        found.filter(({ confidence, type }) =>
          confidence >= minConfidence && (types?.includes(type) ?? true)
        ),
      )
    );
  }
}

/** Any tagger's entities with their groups. One without `analyse` gets no links. */
export async function analyseWith(
  tagger: DocumentTagger,
  document: DocumentInput,
): Promise<TaggedDocument> {
  return await tagger.analyse?.(document) ?? withGroups(await tagger.tagDocument(document));
}

function withGroups(entities: Entity[]): TaggedDocument {
  const groups = groupMentions(entities).map((group) => ({
    ...group,
    id: `name:${group.name.toLowerCase()}`,
    salience: group.count / entities.length,
  }));
  return { entities, groups };
}
