import type { Entity, Passage } from "../document/document.ts";
import type { Link, MentionGroup } from "../document/group.ts";
import type { Name } from "./names.ts";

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
  watched?: string;
}

/** A tagged document on its way through the stages. */
export interface Analysis {
  /** In reading order. Those of earlier parts come first, and have a negative `seq`. */
  passages: Passage[];
  entities: Entity[];
  /** For each entity, its name. */
  names: Name[];
  /** For each entity, the text that its offsets point into. */
  texts: string[];
  /** In order of first mention. */
  groups: Group[];
  /** The ids that earlier parts gave, by the names' keys. */
  earlierIds?: ReadonlyMap<string, string>;
}

/** Takes a document and gives it back with more in it. It may change the one that it was given. */
export type Stage = (document: Analysis) => Analysis;
