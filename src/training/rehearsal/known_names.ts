// Real names, to put in the place of a text's own.

import { NAMED_ROLES, type Role } from "../../document/roles.ts";
import { readKnowledge } from "../../knowledge/folder.ts";
import { KnowledgeBase } from "../../knowledge/knowledge_base.ts";
import { Random } from "../../random.ts";
import { tokenise, type Tokeniser } from "../../text/tokenisers.ts";
import type { Dressed } from "../augment.ts";

/** Tokenised names by role, each with the words that may describe it: `French inventor`. */
export type KnownNames = Map<Role, Dressed[]>;

const DRAWN_NAMES = 12_000, MAX_NAME_TOKENS = 4;

/** A sample of the bundled knowledge base's names. */
export async function knownNames(tokeniser: Tokeniser): Promise<KnownNames> {
  const kb = new KnowledgeBase(await readKnowledge()), random = new Random(1);
  const names: KnownNames = new Map(NAMED_ROLES.map((role) => [role, []]));
  const formsOf = (text: string) => tokenise(text, tokeniser).flat().map(({ form }) => form);
  for (let drawn = 0; drawn < DRAWN_NAMES; drawn++) {
    // The better known of three, since most entries are villages.
    const [entry] = [0, 0, 0].map(() => random.below(kb.size))
      .sort((a, b) => kb.columns.ranks[b] - kb.columns.ranks[a]);
    const { name: text, kind, description = kind } = kb.stored(entry), name = formsOf(text);
    const before = formsOf(description.replace(/,? (?:and|or|in|of|from)\b.*|,.*/, ""));
    if (name.length <= MAX_NAME_TOKENS) names.get(kb.roleOf(entry))?.push({ before, name });
  }
  return names;
}
