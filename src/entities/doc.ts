import type { Entity, Passage, TaggedDocument } from "../document/document.ts";
import { type Link, type MentionGroup, selectGroups, type WatchMatch } from "../document/group.ts";
import type { Roles } from "../document/roles.ts";
import { type DocSentence, sentencesOf } from "../document/sentences.ts";
import type { Language } from "../lang/language.ts";
import { languageData } from "../lang/languages.ts";
import type { Tokeniser } from "../text/tokenisers.ts";
import type { Name } from "./name.ts";

/** A step after the model. It reads the document, and adds to it. */
export type Stage = (doc: Doc) => void;

/** A group while the stages fill it in. */
export interface Group {
  /** The fullest of its mentions' names. */
  name: Name;
  /** Indices into `entities`, in reading order. */
  mentions: number[];
  id: string;
  salience: number;
  link?: Link;
  via?: MentionGroup["via"];
  matches?: WatchMatch[];
}

/** What a document needs to know of the model that reads it. */
export interface DocModel {
  tokeniser: Tokeniser;
  roles?: Roles;
  /** The languages that it reads. Without them it reads any, by the rules for English. */
  languages?: string[];
}

export interface DocOptions {
  model?: DocModel;
  language?: string;
  /** The remembered passages of the document's earlier parts. */
  earlier?: Passage[];
}

/**
 * A document, or one part of it, from its text to its groups. The model fills in `entities`, the
 * stages the rest, and `view` is what is published.
 *
 * A later part is grouped and linked together with the earlier ones: their passages, sentences and
 * entities come first in each list, and `view` leaves them out again.
 */
export class Doc {
  readonly model: DocModel;
  /** ISO 639-1, where the text tells. */
  readonly language?: string;
  /** The words that the rules read it by. */
  readonly lang: Language;
  /** The earlier parts alone, as they were understood before this one came. */
  readonly earlier?: Doc;
  /** In reading order. Each has a `seq` of its own. */
  readonly passages: Passage[];
  /** In reading order. */
  entities: Entity[] = [];
  /** For each entity, its name. */
  names: Name[] = [];
  /** For each entity, the text that its offsets point into. */
  texts: string[] = [];
  /** In order of first mention. */
  groups: Group[] = [];
  #ownSentences?: DocSentence[];
  #linkedIds?: Map<string, string>;

  constructor(readonly ownPassages: Passage[], options: DocOptions = {}) {
    const { model = { tokeniser: "news" }, language, earlier } = options;
    this.model = model;
    this.language = language;
    this.lang = languageData(model.languages && (language ?? model.languages[0]));
    if (earlier?.length) this.earlier = new Doc(earlier, { model, language });
    this.passages = this.earlier ? [...this.earlier.passages, ...ownPassages] : ownPassages;
  }

  /** Split on first use. Throws a `TooLargeError` past the limit on tokens. */
  get ownSentences(): DocSentence[] {
    return this.#ownSentences ??= sentencesOf(this.ownPassages, this.model.tokeniser, this.lang);
  }

  get sentences(): DocSentence[] {
    return this.earlier ? this.earlier.sentences.concat(this.ownSentences) : this.ownSentences;
  }

  /** The ids of its linked groups, by their names' keys. Ask only once the stages have run. */
  get linkedIds(): ReadonlyMap<string, string> {
    return this.#linkedIds ??= new Map(
      this.groups.flatMap(({ name, id, link }) => link ? [[name.key, id]] : []),
    );
  }

  /** Its own entities, of all types or of `types`, and their groups. */
  view(types?: readonly string[]): TaggedDocument {
    const { language, entities } = this, groups = this.groups.map(published);
    const about = { ...language && { language } };
    if (!types && !this.earlier) return { ...about, entities, groups };
    const own = new Set(this.ownPassages.map(({ seq }) => seq));
    // An entry with no type may match a group of any, and must not be lost with it.
    const watched = new Set(
      this.groups.flatMap(({ matches, mentions }) => matches ? mentions : []),
    );
    const kept = [...entities.keys()].filter((i) =>
      own.has(entities[i].seq) && (!types || types.includes(entities[i].type) || watched.has(i))
    );
    return { ...about, entities: kept.map((i) => entities[i]), groups: selectGroups(groups, kept) };
  }
}

function published({ name, mentions, id, salience, link, via, matches }: Group): MentionGroup {
  const { text, type, role, id: nameId } = name, count = mentions.length, first = mentions[0];
  const group: MentionGroup = {
    name: text,
    type,
    role,
    count,
    first,
    mentions,
    id,
    nameId,
    salience,
  };
  if (via) group.via = via;
  if (matches) [group.watched, group.matches] = [matches[0].id, matches];
  if (link) group.link = link;
  return group;
}
