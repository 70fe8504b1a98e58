import type { Role } from "../document/roles.ts";
import { Form } from "../knowledge/entry.ts";
import { foreignKey, nationalityKey } from "../knowledge/index_keys.ts";
import type { Candidate, KnowledgeBase } from "../knowledge/knowledge_base.ts";
import { keyOf, wordsOf } from "../knowledge/name_key.ts";
import { cuesOf } from "../lang/cues.ts";
import type { Language } from "../lang/language.ts";
import { compareNames } from "../names/compare.ts";
import { familyKey, lookupKeys } from "../names/keys.ts";
import { parseName, readingsOf } from "../names/parse.ts";
import type { ParsedName } from "../names/parsed_name.ts";
import type { Facts } from "./entry_facts.ts";
import { type Features, type LinkWeights, scoreOf, type Shape } from "./link_features.ts";
import { cachedByNameIn } from "./name_cache.ts";
import { featuresOf, fixedScore, type Hit, shapeOf } from "./name_fit.ts";
import type { Name } from "./names.ts";
import { bodyKey } from "./national_bodies.ts";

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

/** Only this many bearers are decoded: of a spelling, of a surname, and of any name. */
const [MAX_SPELLED_HITS, MAX_SURNAME_HITS, MAX_HITS] = [4, 10, 40];
const MAX_WORDS = 12;
/** The rank of a town of 30,000 people, and what a bare title is worth. */
const [TOWN_RANK, TITLE_RANK] = [4.5, 1];
const [KNOWN_RANK, FAMOUS_RANK] = [5.5, 7];
/** A short name of more known organisations than this is a generic one. */
const MAX_BEARERS = 3;
/** Initials agree with a given name at this score. */
const MIN_NAME_SCORE = 0.7;

/** Finds the entries that go by a name, with what is known of them before any document is read. */
export class NameCandidates {
  constructor(
    private readonly kb: KnowledgeBase,
    private readonly factsOf: (entry: number) => Facts,
    readonly weights: LinkWeights,
  ) {}

  readonly of = cachedByNameIn((name, lang): Reading => {
    const reading: Reading = { candidates: [], country: undefined, body: undefined };
    if (isCommon(name, lang) || name.words.length > MAX_WORDS) return reading;
    const role = name.role === "person" ? "person" : "organisation";
    const parsed = name.role === role ? name.parsed : parseName(name.text, role, lang.code);
    const hits: Hit[] = this.#find(name.key, lang);
    // Without its `Jr.`, a name is the father's, if the base has both.
    for (const form of parsed.generation && hits.length > 0 ? [] : readingsOf(parsed)) {
      const key = keyOf(form.words);
      if (key !== name.key) hits.push(...this.#find(key, lang));
    }
    if (role === "organisation") {
      if (name.role !== "place") hits.push(...this.#byParts(name, parsed, lang, hits, reading));
    } else if (parsed.main.length === 1) {
      // `Henry VIII` is no surname.
      if (!parsed.generation) hits.push(...this.#bySurname(parsed));
    } else if (!hits.some(({ role, form }) => role === "person" && form <= Form.alias)) {
      hits.push(...this.#bySpelling(parsed));
    }

    if (hits.length > 0) reading.candidates = this.#rank(hits, name, parsed, reading);
    return reading;
  });

  /** The hits that fit the name's type, each entry once, and each measured against the others. */
  #rank(hits: Hit[], name: Name, parsed: ParsedName, { body, country }: Reading): NameCandidate[] {
    const kept = new Map<number, Hit>();
    let bearers = 0, isPlace = false;
    for (const hit of hits) {
      const { entry, role, form, rank } = hit;
      isPlace ||= role === "place" && form <= Form.alias && rank > TOWN_RANK;
      if (form === Form.acronym && !name.inCapitals && !isAcronymLike(name, hit)) continue;
      if (!fits(name.role, hit) || kept.has(entry) || kept.size >= MAX_HITS) continue;
      kept.set(entry, hit);
      if (role === "organisation" && form === Form.short && rank >= 5) bearers++;
    }
    // Wikipedia gives a name's bare title to its best-known bearer.
    const standing = ({ entry, rank }: Hit) =>
      rank + (this.factsOf(entry).link.wikipedia?.endsWith(")") === false ? TITLE_RANK : 0);
    const all = [...kept.values()], standings = all.map(standing);
    const commonSurname = name.role === "person"
      ? Math.log1p(this.kb.count(familyKey(parsed))) / 2
      : 0;
    return all.map((hit, i) => {
      let best = standings[i];
      all.forEach(({ role, form }, j) => {
        const isRival = role === hit.role && (isFull(form) || !isFull(hit.form));
        if (isRival) best = Math.max(best, standings[j]);
      });
      const features = {
        outranked: Math.min(3, best - standings[i]),
        commonSurname: hit.role === "person" ? commonSurname : 0,
        ...hit.features,
      };
      const isGeneric = body !== undefined && !country ||
        hit.form === Form.short && bearers > MAX_BEARERS;
      return this.candidate({ ...hit, features }, name, parsed, { isPlace, isGeneric });
    });
  }

  #find(key: string, { code }: Language): Candidate[] {
    const found = this.kb.find(key);
    return code === "en" ? found : [...this.kb.find(foreignKey(code, key)), ...found];
  }

  /** People who are known by the surname alone. Only the famous are found in another spelling. */
  #bySurname(parsed: ParsedName): Hit[] {
    const hits: Hit[] = [];
    for (const form of readingsOf(parsed)) {
      for (const hit of this.kb.find(familyKey(form), MAX_SURNAME_HITS)) {
        if (hit.role !== "person") continue;
        const known = this.kb.nameOf(hit.entry);
        if (wordsOf(known).includes(form.main[0])) hits.push({ ...hit, form: Form.short });
        else if (hit.rank >= FAMOUS_RANK && compareNames(form, parseName(known, "person"))) {
          hits.push({ ...hit, form: Form.short, features: { distance: 0.6 } });
        }
      }
    }
    return hits;
  }

  /** People of another spelling, with a name more or less, or with initials for their given names. */
  #bySpelling(parsed: ParsedName): Hit[] {
    const hits: Hit[] = [], isInitialled = parsed.given.every((word) => word.length === 1);
    for (const key of isInitialled ? [familyKey(parsed)] : lookupKeys(parsed)) {
      for (const hit of this.kb.find(key, isInitialled ? MAX_SURNAME_HITS : MAX_SPELLED_HITS)) {
        if (hit.role !== "person") continue;
        const known = this.kb.nameOf(hit.entry);
        // Most hits are by chance. An obscure person needs a word of the name as it is, and a trade
        // that the text can speak for or against.
        const isPlausible = hit.rank >= KNOWN_RANK ||
          wordsOf(known).some((word) => parsed.words.includes(word)) &&
            this.factsOf(hit.entry).topics !== 0;
        if (!isPlausible) continue;
        const score = compareNames(parsed, parseName(known, "person"))?.score ?? 0;
        if (score < MIN_NAME_SCORE) continue;
        hits.push({ ...hit, form: Form.name, features: { distance: 0.3 + 4 * (1 - score) } });
      }
    }
    return hits;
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
      .filter(({ role, form, rank }) =>
        role === "organisation" && rank >= KNOWN_RANK &&
        (form <= Form.alias || form === Form.acronym)
      )
      .map((hit) => ({
        ...hit,
        form: Form.name,
        features: isGroup ? { distance: 1 } : { longer: 1 },
      }));
  }

  #countryOf(key: string): string | undefined {
    const found = this.kb.find(nationalityKey(key)).find(isCountry) ??
      this.kb.find(key, 8).find(isCountry);
    return found && this.factsOf(found.entry).link.country;
  }

  candidate(
    hit: Hit,
    name: Name,
    parsed: ParsedName,
    { isPlace = false, isGeneric = false } = {},
  ): NameCandidate {
    const facts = this.factsOf(hit.entry), fit = { hit, facts, name, parsed };
    const shape = shapeOf(fit, isGeneric), fixed = fixedScore(fit);
    const features = featuresOf(fit, shape, isPlace);
    const prior = fixed + scoreOf(features, shape, this.weights);
    return { entry: hit.entry, rank: hit.rank, facts, shape, features, fixed, prior };
  }
}

const isFull = (form: Form) => form !== Form.short && form !== Form.variant;
const isCountry = ({ kind, form }: Candidate) => kind === "country" && form !== Form.variant;

function isCommon({ key, text, inCapitals }: Name, lang: Language): boolean | undefined {
  const { commonAcronyms, commonNouns } = cuesOf(lang);
  // `Church's` has the key of `Church`.
  return inCapitals && commonAcronyms?.has(key) ||
    commonNouns?.has(key) && text.toLowerCase().endsWith(key);
}

/** British and continental papers write `Nato` and `Unicef`. */
function isAcronymLike({ key }: Name, { rank }: Candidate): boolean {
  return key.length > 3 && rank >= FAMOUS_RANK;
}

/** Models mix people, organisations and other names up, so the type is evidence and no more. */
function fits(mention: Role, { role: entry, form, rank }: Candidate): boolean {
  if (entry === "place") return false;
  // Another type and a part of the name are one doubt too many, but for a town and its team.
  const isPart = !isFull(form);
  if (
    isPart && mention !== entry && mention !== "place" && entry !== "other" && rank < FAMOUS_RANK
  ) return false;
  const isTyped = mention === "person" || mention === "organisation" || mention === "place";
  return entry === "other" ? !isTyped : mention !== "other";
}
