// Finds watched names that the model missed or cut up.

import type { Entity } from "../../document/document.ts";
import { type Role, roleOf } from "../../document/roles.ts";
import { addEntities, entityFrom } from "../added.ts";
import type { DocSentence } from "../../document/sentences.ts";
import { otherFormsOf } from "../../names/known_names.ts";
import { isOrdinary } from "../../names/ordinary.ts";
import { MAX_WORDS } from "../../names/parsed_name.ts";
import { wordsOf } from "../../names/words.ts";
import type { Token } from "../../text/token.ts";
import type { Doc, Stage } from "../doc.ts";
import { nameOf, NameReader } from "../names.ts";
import { readsAsWord } from "./casing.ts";
import { Keys } from "./compile.ts";
import { holdsIn } from "./conditions.ts";
import { hasType } from "./row.ts";
import { CLOSE_SCORE, type OpenRow, type RowFinder } from "./row_finder.ts";
import { asPlace } from "./row_ids.ts";
import { hashOf } from "./shared_index.ts";
import { markedSymbol } from "./tickers.ts";

/** Shorter words are too often abbreviations of something else. */
const MIN_LETTERS = 4;
/** As in `Zorb`, `eZorb` and `3Z`. */
const CAPITAL = /^(?:\p{Lu}|\p{Ll}\p{Lu}|\d+\p{Lu})/u;
const PLAIN = /^[A-Za-z\d]+$/;

/** Some tokens of a sentence, from `first` to `last` inclusive. */
interface Span extends DocSentence {
  first: number;
  last: number;
}

/** A row whose name ends at the token `last`. */
interface Spot {
  last: number;
  open: OpenRow;
  role: Role;
}

/** `types` are those that entities may have. */
export function spottingStage(rows: RowFinder, types: readonly string[]): Stage {
  const spotter = new Spotter(rows);
  return (doc) => {
    const bySeq = Map.groupBy(doc.entities, ({ seq }) => seq), added: Entity[] = [];
    const replaced = new Set<Entity>();
    let passage, entities: Entity[] = [], next = 0;
    for (const sentence of doc.sentences) {
      if (sentence.passage !== passage) {
        [passage, entities, next] = [sentence.passage, bySeq.get(sentence.passage.seq) ?? [], 0];
      }
      const { tokens } = sentence, { text, seq } = passage;
      for (let first = 0; first < tokens.length; first++) {
        const { start, form } = tokens[first];
        if (isLowerCase(form)) continue;
        while (next < entities.length && entities[next].end <= start) next++;
        if (entities[next]?.start < start) continue;
        const piecesTo = (end: number) => piecesOf(entities, next, start, end);
        const spot = spotter.at(doc, sentence, first, (end) => piecesTo(end) !== undefined);
        const type = spot && typeFor(spot, types, doc);
        if (!type) continue;
        const { end } = tokens[first = spot.last];
        const pieces = piecesTo(end)!, idOf = (text: string) => nameOf(text, type, spot.role).id;
        // The model has found it, and left out only a title or a legal form.
        if (pieces.length === 1 && idOf(pieces[0].text) === idOf(text.slice(start, end))) continue;
        for (const entity of pieces) replaced.add(entity);
        added.push(
          entityFrom("watchlist", { text: text.slice(start, end), type, seq, start, end }),
        );
      }
    }
    if (replaced.size > 0) doc.entities = doc.entities.filter((entity) => !replaced.has(entity));
    addEntities(doc, added);
  };
}

/** Most tokens are, which two character codes tell. */
function isLowerCase(form: string): boolean {
  const first = form.charCodeAt(0), second = form.charCodeAt(1);
  return first >= 97 && first <= 122 && !(second >= 65 && second <= 90);
}

/** The entities from `next` on that are pieces of a span, or undefined if one is more than a piece. */
function piecesOf(
  entities: Entity[],
  next: number,
  start: number,
  end: number,
): Entity[] | undefined {
  const pieces = [];
  for (let entity; (entity = entities[next++]) && entity.start < end; pieces.push(entity)) {
    if (entity.source || entity.end > end || entity.start === start && entity.end === end) return;
  }
  return pieces;
}

function typeFor(
  { open: { row }, role }: Spot,
  types: readonly string[],
  doc: Doc,
): string | undefined {
  return types.find((type) => type.toLowerCase() === row.type?.toLowerCase()) ??
    types.find((type) => hasType({ ...row, role }, { type, role: roleOf(type, doc.model.roles) }));
}

class Spotter {
  readonly #names = new NameReader();

  constructor(private readonly rows: RowFinder) {}

  /** The longest watched name that starts at a token, and ends where `isFree` allows. */
  at(
    doc: Doc,
    sentence: DocSentence,
    first: number,
    isFree: (end: number) => boolean,
  ): Spot | undefined {
    const { tokens, passage } = sentence, { index } = this.rows, token = tokens[first];
    const before = tokens[first - 1]?.form;
    if ((before === "$" || before === ":" || token.form[0] === "$") && isFree(token.end)) {
      const symbol = markedSymbol(passage.text, token.start, token.end);
      const [open] = symbol ? this.rows.withSymbol(symbol, true) : [];
      if (open) return { last: first, open, role: "organisation" };
    }
    if (!CAPITAL.test(token.form)) return undefined;
    let words = Keys.words, start = Keys.start, spot: Spot | undefined;
    for (let last = first; last < tokens.length && last < first + MAX_WORDS; last++) {
      const word = foldedOf(tokens[last]);
      if (!word && /^[-.]$/.test(tokens[last].form)) continue;
      if (!word) break;
      words = hashOf(word, words), start = hashOf(word, start);
      if (isFree(tokens[last].end) && index.find(words).length > 0) {
        spot = this.#confirmed(doc, { passage, tokens, first, last }) ?? spot;
      }
      if (index.find(start).length === 0) break;
    }
    return spot;
  }

  #confirmed(doc: Doc, span: Span): Spot | undefined {
    const { passage, tokens, first, last } = span;
    const text = passage.text.slice(tokens[first].start, tokens[last].end);
    const isDistinctive = isName(span, doc.lang.code);
    for (const type of ["ORG", "PER"]) {
      for (const { open, score } of this.rows.hitsOf(this.#names.read(text, type, doc.lang.code))) {
        // With its required words, an ordinary word counts where only a name has a capital.
        const counts = isDistinctive || open.row.requires && first > 0 && isSentenceCase(tokens);
        if (!counts || score < CLOSE_SCORE || !holdsIn(doc, open.row)) continue;
        return { last, open, role: open.row.role ?? this.#roleOf(open) };
      }
    }
  }

  /** For a row with no type: by the knowledge base, or else by how the name is made. */
  #roleOf({ readings: [[other, person]], ids: [id] }: OpenRow): Role {
    const known = id &&
      [other, asPlace(other), person].find((name) =>
        name && this.rows.knowledge?.idOf(name) === id
      );
    if (known) return known.role;
    const { given = [], main = [], titles = [] } = person?.parsed ?? {};
    const isPerson = given.length > 0 && (titles.length > 0 || otherFormsOf(given[0]).length > 0 ||
      main.length <= 3 && !main.some((word) => isOrdinary(word, "en")));
    return isPerson ? "person" : "organisation";
  }
}

function foldedOf({ form }: Token): string {
  if (PLAIN.test(form)) return form.toLowerCase();
  return form === "&" ? "and" : /[\p{L}\p{N}]/u.test(form) ? wordsOf(form).join("") : "";
}

/** Whether the words can only be a name, going by what they are and how they are written. */
function isName(span: Span, language: string): boolean {
  const { passage, tokens, first, last } = span;
  const words = tokens.slice(first, last + 1).map(foldedOf).filter(Boolean);
  const isRare = (word: string) => word.length > 1 && !isOrdinary(word, language);
  if (!CAPITAL.test(tokens[last].form) && !isRare(words[words.length - 1])) return false;
  if (words.length > 1) return words.some(isRare) || isSentenceCase(tokens) && standsApart(span);
  const before = tokens[first - 1];
  // The `Tesla` of `Nikola Tesla` is a surname.
  if (before && CAPITAL.test(before.form) && isRare(foldedOf(before))) return false;
  return words[0].length >= MIN_LETTERS && isRare(words[0]) &&
    !readsAsWord(passage.text, tokens[first].start, tokens[last].end, language);
}

/** Whether no capitalised word adjoins them, other than the sentence's first. */
function standsApart({ tokens, first, last }: Span): boolean {
  return !(first > 1 && CAPITAL.test(tokens[first - 1].form)) &&
    !CAPITAL.test(tokens[last + 1]?.form ?? "");
}

/** A headline may give every longer word a capital. */
function isSentenceCase(tokens: Token[]): boolean {
  return tokens.some(({ form }) => form.length > 4 && isLowerCase(form));
}
