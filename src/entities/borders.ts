// Mends the borders of entities where the way that names are written leaves no doubt.

import type { Entity } from "../document/document.ts";
import { type Role, roleOf } from "../document/roles.ts";
import { formBefore } from "../names/legal_forms.ts";
import { AND, HONOURS } from "../names/vocabulary.ts";
import { wordsOf } from "../names/words.ts";
import type { Stage } from "./doc.ts";
import type { KnownNames } from "./groups.ts";
import { nameOf } from "./names.ts";

/** An entity with its passage's text, and the two entities that follow it there. */
interface Place {
  entity: Entity;
  text: string;
  following: Entity[];
}

/** Gives the start and the end that an entity should have, if they differ. */
type Rule = (place: Place, known?: KnownNames) => [start: number, end: number] | undefined;

const RULES: Partial<Record<Role, Rule[]>> = {
  person: [withNickname, withoutHonours],
  organisation: [withWholeLegalForm],
  place: [withOtherHalf],
  amount: [withSignAndScale],
};

/** Ready-made tokens are left as the model labels them, as scoring expects. */
export function borderStage(known?: KnownNames): Stage {
  const rulesByType = new Map<string, Rule[]>();
  return (doc) => {
    const passages = new Map(doc.passages.map((passage) => [passage.seq, passage]));
    const mended: Entity[] = [], { entities } = doc;
    for (let i = 0; i < entities.length; i++) {
      let entity = entities[i];
      const { type, seq } = entity, passage = passages.get(seq);
      if (!rulesByType.has(type)) rulesByType.set(type, RULES[roleOf(type, doc.model.roles)] ?? []);
      for (const rule of passage && !passage.tokens ? rulesByType.get(type)! : []) {
        const { text } = passage!,
          following = entities.slice(i + 1, i + 3).filter((next) => next.seq === seq);
        const [start, end] = rule({ entity, text, following }, known) ?? [];
        if (start === undefined || end === undefined) continue;
        const covered = following.filter((next) => next.start < end), previous = mended.at(-1);
        const third = entities[i + 3];
        const isCrossing = covered.some((next) => next.end > end) ||
          third?.seq === seq && third.start < end ||
          previous?.seq === seq && previous.end > start;
        if (isCrossing) continue;
        entity = { ...entity, text: text.slice(start, end), start, end };
        i += covered.length;
      }
      mended.push(entity);
    }
    doc.entities = mended;
  };
}

const NICKNAMED = /^[\p{L}. -]+ ["“]\p{Lu}[\p{L}. ]{0,15}["”] \p{Lu}[\p{L}'’. -]+$/u;

/** `Thaddeus "Tad" Rennick` is one person. */
function withNickname({ entity: { start, end, type }, text, following }: Place): ReturnType<Rule> {
  if (text[end + 1] !== '"' && text[end + 1] !== "“") return;
  const last = following.find((next) =>
    next.type === type && next.end - end < 60 && NICKNAMED.test(text.slice(start, next.end))
  );
  return last && [start, last.end];
}

const LETTERS_AFTER = /(?<=\p{Ll})(?:,? (?:[A-Z]{2,4}|PhD))+$/u;

/** The `KC` of `Mara Okafor KC` is no part of her name. */
function withoutHonours({ entity: { start, end, text } }: Place): ReturnType<Rule> {
  const letters = text.at(-1)! <= "Z" && LETTERS_AFTER.exec(text)?.[0];
  if (letters && wordsOf(letters).every((word) => HONOURS.has(word))) {
    return [start, end - letters.length];
  }
}

const SHORT_WORDS_AFTER = /\.(?: ?\p{L}{1,3}\b\.?){1,5}/uy;

/** Models stop at the first full stop of `Sp. z o.o.` or `S.A. de C.V.` */
function withWholeLegalForm({ entity: { start, end, text: name }, text }: Place): ReturnType<Rule> {
  SHORT_WORDS_AFTER.lastIndex = name.endsWith(".") ? end - 1 : end;
  const from = SHORT_WORDS_AFTER.lastIndex, after = SHORT_WORDS_AFTER.exec(text)?.[0] ?? "";
  for (let dot = after.lastIndexOf("."); dot > 0; dot = after.lastIndexOf(".", dot - 1)) {
    const words = wordsOf(text.slice(start, from + dot + 1));
    const form = formBefore(words, 0, words.length);
    if (form && words.length - form.length < wordsOf(name).length) return [start, from + dot + 1];
  }
}

/** `Bosnia and Herzegovina` is one place. */
function withOtherHalf(
  { entity, text, following: [next] }: Place,
  known?: KnownNames,
): ReturnType<Rule> {
  if (!known || next?.type !== entity.type || next.start - entity.end > 5) return;
  const between = text.slice(entity.end, next.start).trim();
  if (!AND.has(between) && between !== "&") return;
  const whole = nameOf(text.slice(entity.start, next.end), entity.type, "place");
  if (known.idOf(whole)) return [entity.start, next.end];
}

const SCALE_AFTER = /(?<=\d)(?:k|m|mn|b|bn|tn)\b/iy;

/** `€450m` is one amount. */
function withSignAndScale({ entity: { start, end }, text }: Place): ReturnType<Rule> {
  const from = /\p{Sc}/u.test(text[start - 1] ?? "") ? start - 1 : start;
  if (!/\p{Sc}/u.test(text[from])) return;
  SCALE_AFTER.lastIndex = end;
  const to = SCALE_AFTER.test(text) ? SCALE_AFTER.lastIndex : end;
  if (from < start || to > end) return [from, to];
}
