import type { Role } from "../document/roles.ts";
import { Form, OWN_RANK } from "../knowledge/entry.ts";
import { foreignKey, nationalityKey } from "../knowledge/index_keys.ts";
import type { Candidate, KnowledgeBase } from "../knowledge/knowledge_base.ts";
import { keyOf, trimmed, wordsOf } from "../knowledge/name_key.ts";
import { cuesOf } from "../lang/cues.ts";
import type { Language } from "../lang/language.ts";
import { compareNames } from "../names/compare.ts";
import { familyKey, lookupKeys } from "../names/keys.ts";
import { parseName } from "../names/parse.ts";
import type { ParsedName } from "../names/parsed_name.ts";
import type { Facts } from "./entry_facts.ts";
import {
  type Features,
  FIXED_WEIGHTS,
  type LinkWeights,
  scoreOf,
  type Shape,
} from "./link_features.ts";
import { cachedByNameIn } from "./name_cache.ts";
import type { Name } from "./names.ts";
import { bodyKey } from "./national_bodies.ts";
import { ANY_SPORT } from "./topics.ts";

/** A person, an organisation or a user's other entry that a name may stand for. */
export interface NameCandidate {
  entry: number;
  rank: number;
  facts: Facts;
  shape: Shape;
  features: Features;
  /** The part of its score that is not fitted, and its whole score before any document is read. */
  fixed: number;
  prior: number;
}

/** What a name shows by itself. */
export interface Reading {
  candidates: NameCandidate[];
  /** The country that it starts with. */
  country?: string;
  /** Its key, without that country, if it is a body that every country has. */
  body?: string;
}

/** An entry that a key led to, and what the way there says of it. */
interface Hit extends Candidate {
  features?: Features;
}

/** Only this many of a key's bearers are decoded: of a surname, and of any other. */
const [MAX_SURNAME_HITS, MAX_HITS] = [10, 40];
const MAX_WORDS = 12;
/** Initials agree with a given name at this score. */
const MIN_NAME_SCORE = 0.7;

/** The countries that have a legal form. */
const HOMES = new Map(Object.entries({
  inc: ["US", "CA", "JP", "KR", "PH", "TW", "CN"],
  plc: ["GB", "IE", "NG"],
  ag: ["DE", "CH", "AT"],
  gmbh: ["DE", "CH", "AT"],
  ab: ["SE", "FI"],
  spa: ["IT"],
  pty: ["AU", "ZA"],
}));

/** Finds the entries that go by a name, with what is known of them before any document is read. */
export class NameCandidates {
  constructor(
    private readonly kb: KnowledgeBase,
    private readonly factsOf: (entry: number) => Facts,
    readonly weights: LinkWeights,
  ) {}

  readonly of = cachedByNameIn((name, lang): Reading => {
    if (name.words.length > MAX_WORDS) return { candidates: [] };
    const role = name.role === "person" ? "person" : "organisation";
    const parsed = parseName(name.text, role, lang.code), reading: Reading = { candidates: [] };
    const keys = new Set([
      name.key,
      keyOf(parsed.words),
      keyOf((parsed.nominative ?? parsed).words),
    ]);
    const hits: Hit[] = [...keys].flatMap((key) => this.#find(key, lang));
    const isPlace = hits.some(({ role, form, rank }) =>
      role === "place" && form <= Form.alias && rank > 4.5
    );
    if (role === "person") hits.push(...this.#bySpelling(parsed, hits));
    else if (name.role !== "place") hits.push(...this.#byParts(name, parsed, lang, hits, reading));

    const seen = new Set<number>();
    for (const hit of hits) {
      const isWanted = (hit.form !== Form.acronym || name.inCapitals || isAcronymLike(name, hit)) &&
        fits(name.role, hit.role) && !seen.has(hit.entry) && seen.size < MAX_HITS;
      if (!isWanted) continue;
      seen.add(hit.entry);
      reading.candidates.push(this.candidate(hit, name, parsed, isPlace));
    }
    return reading;
  });

  #find(key: string, { code }: Language): Candidate[] {
    const found = this.kb.find(key);
    return code === "en" ? found : [...this.kb.find(foreignKey(code, key)), ...found];
  }

  /** People of another spelling, with a name more or less, or known by the surname alone. */
  #bySpelling(parsed: ParsedName, exact: Hit[]): Hit[] {
    const isSurname = parsed.given.every((word) => word.length === 1);
    const isFound = exact.some(({ role, form }) => role === "person" && form <= Form.alias);
    if (isFound && !isSurname) return [];
    const keys = isSurname
      ? [familyKey(parsed), familyKey(parsed.nominative ?? parsed)]
      : lookupKeys(parsed);
    return [...new Set(keys)].flatMap((key) => this.kb.find(key).slice(0, MAX_SURNAME_HITS))
      .flatMap((hit): Hit[] => {
        if (hit.role !== "person") return [];
        const known = parseName(this.factsOf(hit.entry).link.name, "person");
        const match = compareNames(parsed, known);
        if (!match) return [];
        if (parsed.main.length > 1) {
          return match.score < MIN_NAME_SCORE
            ? []
            : [{ ...hit, form: Form.name, features: { distance: 0.3 + 4 * (1 - match.score) } }];
        }
        const isSpelled = !known.main.includes(parsed.main[0]) &&
          !known.main.includes(parsed.nominative?.main[0] ?? "");
        return [{ ...hit, form: Form.short, features: { distance: Number(isSpelled) } }];
      });
  }

  /** Organisations by another wording, by the name after a country's, or without the last word. */
  #byParts(name: Name, parsed: ParsedName, lang: Language, exact: Hit[], reading: Reading): Hit[] {
    const cues = cuesOf(lang), { words } = parsed, key = bodyKey(keyOf(words), cues);
    const hits: Hit[] = key === name.key ? [] : this.kb.find(key);
    if (cues.nationalBody.test(key)) reading.body = key;
    if (words.length < 2) return hits;
    for (let count = Math.min(3, words.length - 1); count > 0 && !reading.country; count--) {
      const country = reading.country = this.#countryOf(keyOf(words.slice(0, count)));
      if (!country) continue;
      const rest = words.slice(words[count] === "s" ? count + 1 : count),
        body = bodyKey(keyOf(rest), cues);
      if (cues.nationalBody.test(body)) reading.body = body;
      for (const hit of [...new Set([keyOf(rest), body])].flatMap((each) => this.kb.find(each))) {
        if (hit.role !== "organisation" || this.factsOf(hit.entry).link.country !== country) {
          continue;
        }
        if (hit.form === Form.short && !reading.body && rest.length === 1) continue;
        hits.push({ ...hit, form: Form.name, features: { namedCountry: 1 } });
      }
    }
    if (exact.some(({ role }) => role === "organisation") || hits.length > 0) return hits;
    const { main, tradingName, legalForm } = parsed;
    // `Nissan Motor` is `Nissan`, but `Apple Industries` may be anyone's.
    const isGroup = tradingName < main.length || /^motors?$/.test(words.at(-1)!);
    if (!isGroup && !legalForm) return hits;
    return this.kb.find(keyOf(words.slice(0, -1)))
      .filter(({ role, form }) =>
        role === "organisation" && (form <= Form.alias || form === Form.acronym)
      )
      .map((hit) => ({
        ...hit,
        form: Form.name,
        features: isGroup ? { distance: 1 } : { longer: 1 },
      }));
  }

  #countryOf(key: string): string | undefined {
    const found = [...this.kb.find(nationalityKey(key)), ...this.kb.find(key)]
      .find(({ kind, form }) => kind === "country" && form !== Form.variant);
    return found && this.factsOf(found.entry).link.country;
  }

  candidate(hit: Hit, name: Name, parsed: ParsedName, isPlace: boolean): NameCandidate {
    const { entry, form, role, kind } = hit, facts = this.factsOf(entry);
    const { wikipedia, wikidata, cik, country } = facts.link, words = parsed.main.length;
    const shape = shapeOf(hit, name, words, facts), isOwn = hit.rank >= OWN_RANK;
    const rank = isOwn ? 5 : hit.rank;
    const features: Features = {
      bias: 1,
      rank: rank - 5,
      fame: Math.max(0, rank - 6.5),
      alias: Number(form === Form.alias),
      variant: Number(form === Form.variant),
      legalForm: Number(parsed.legalForm !== undefined && kind === "company"),
      legalFormAmiss: Number(parsed.legalForm !== undefined && kind !== "company"),
      words: Math.min(3, Math.max(0, words - 2)),
      commonSurname: role === "person" && name.role === "person"
        ? Math.log1p(this.kb.count(familyKey(parsed))) / 2
        : 0,
      primaryTitle: Number(wikipedia?.endsWith(")") === false),
      qualifiedTitle: Number(wikipedia?.endsWith(")") === true),
      unidentified: Number(!wikipedia && !wikidata && !cik),
      company: Number(kind === "company"),
      sportsEntry: Number((facts.topics & ANY_SPORT) !== 0),
      swappedType: Number(
        name.role !== role && (name.role === "person" || name.role === "organisation"),
      ),
      placeType: Number(name.role === "place" && shape !== "side"),
      otherType: Number(
        role !== "other" && !["person", "organisation", "place"].includes(name.role),
      ),
      alsoPlace: Number(isPlace && shape !== "side"),
      ...hit.features,
    };
    let fixed = isOwn && (role === name.role || role === "other") && form !== Form.short
      ? FIXED_WEIGHTS.ownEntry
      : 0;
    if (
      parsed.legalForm &&
      (hit.form === Form.short && !sameTrade(parsed, facts) ||
        country && HOMES.get(parsed.legalForm)?.includes(country) === false)
    ) {
      fixed += FIXED_WEIGHTS.otherLegalForm;
    }
    return {
      entry,
      rank: hit.rank,
      facts,
      shape,
      features,
      fixed,
      prior: fixed + scoreOf(features, shape, this.weights),
    };
  }
}

/** A name with its legal form is a full one, and so not short for a longer one. */
function sameTrade({ words }: ParsedName, { link }: Facts): boolean {
  return trimmed(wordsOf(link.name)).length <= words.length;
}

/** British and continental papers write `Nato` and `Unicef`. */
function isAcronymLike({ key }: Name, { rank }: Candidate): boolean {
  return key.length > 3 && rank >= 7;
}

/** Models mix people, organisations and other names up, so the type is evidence and no more. */
function fits(mention: Role, entry: Role): boolean {
  if (entry === "place") return false;
  const isTyped = mention === "person" || mention === "organisation" || mention === "place";
  return entry === "other" ? !isTyped : mention !== "other";
}

function shapeOf({ role, form }: Hit, name: Name, words: number, { isTeam }: Facts): Shape {
  if (role === "person") return words > 1 ? "person" : "surname";
  if (isTeam && name.role === "place") return "side";
  if (isTeam && (form === Form.short || words === 1)) return "team";
  if (form === Form.short) return "short";
  if (words > 1) return "organisation";
  return form === Form.acronym || name.inCapitals && name.key.length <= 4 ? "acronym" : "word";
}
