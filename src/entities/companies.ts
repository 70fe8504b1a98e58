import { isOrdinary, mayFollowSubject } from "../names/ordinary.ts";
import { PREPOSITIONS, RANKS, TITLES } from "../names/vocabulary.ts";
import { wordsOf } from "../names/words.ts";
import type { Doc, Stage } from "./doc.ts";
import type { KnownNames } from "./groups.ts";
import { type Name, nameOf } from "./names.ts";

const WORD_BEFORE = /(?<=(?<!\p{L})(\p{L}{1,20})\.? )/uy;

/**
 * Gives a company's short names its type. After `Lund Obi Inc.`, models take `Lund Obi` and `Lund`
 * for a person. They stay as they are if the article or the knowledge base has such a person or place.
 */
export function companyStage(known?: KnownNames): Stage {
  return (doc) => {
    const companies = new Map<string, Name>();
    for (const name of doc.names) {
      if (name.parsed.legalForm) companies.set(name.parsed.words.join(" "), name);
    }
    if (companies.size === 0) return;
    const others = Map.groupBy(
      [...doc.names.keys()].filter((i) =>
        !doc.entities[i].source && ["person", "place"].includes(doc.names[i].role)
      ),
      (i) => doc.names[i].plain,
    );
    // How many of the people's names have each word.
    const bearers = new Map<string, number>();
    for (const [first] of others.values()) {
      const { words, role } = doc.names[first];
      for (const word of role === "person" ? words : []) {
        bearers.set(word, (bearers.get(word) ?? 0) + 1);
      }
    }

    for (const [plain, company] of companies) {
      const mentions = others.get(plain);
      if (!mentions) continue;
      const name = doc.names[mentions[0]], last = name.words[name.words.length - 1];
      const isAnother = (bearers.get(last) ?? 0) > (name.role === "person" ? 1 : 0) ||
        mentions.some((i) => isIntroduced(doc, i)) || known?.idOf(name);
      if (isAnother) continue;
      const [start] = name.words;
      const short = start !== plain && bearers.get(start) === 2 ? others.get(start) ?? [] : [];
      for (const i of [...mentions, ...short]) {
        const entity = doc.entities[i] = { ...doc.entities[i], type: company.type };
        doc.names[i] = nameOf(entity.text, company.type, company.role, doc.lang.code);
      }
    }
  };
}

/** Whether the word before a mention shows a person, as `Mr` and `founder` do, or a place, as `in` does. */
function isIntroduced({ entities, texts, names, lang }: Doc, index: number): boolean {
  WORD_BEFORE.lastIndex = entities[index].start;
  const before = WORD_BEFORE.exec(texts[index])?.[1];
  if (!before) return false;
  const [word] = wordsOf(before);
  if (names[index].role === "place") return PREPOSITIONS.has(word);
  const isNoun = texts[index][entities[index].start - 2] !== "." && isOrdinary(word, lang.code) &&
    !lang.commonWords.has(word) && !mayFollowSubject(word, lang.code);
  return TITLES.has(word) || RANKS.has(word) || isNoun;
}
