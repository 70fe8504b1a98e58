// Tells a hyphen that joins two places ("Russia-Ukraine") from one inside a name ("Rolls-Royce").
import { wordSet } from "../lang/word_set.ts";
import { withoutAccents } from "./normalise.ts";
import { PLACE_NAMES } from "./place_names.ts";

/** Short forms, regions, and the bodies that news pairs with countries as if they were one. */
const OTHER_PARTIES = `us usa uk uae eu un nato asean au drc dprk rok prc ussr nz png gcc mercosur
  hamas hezbollah taliban america britain england scotland wales northern_ireland korea turkey burma
  congo bosnia macedonia palestine saudi holland czech_republic ivory_coast east_timor swaziland
  vatican soviet_union africa asia europe latin_america gaza west_bank kashmir tibet crimea new_york
  la nyc dc kiev kyiv frankfurt cologne geneva basel bangalore bombay calcutta madras oxford
  cambridge heathrow gatwick calais dover alabama alaska arizona arkansas california colorado
  connecticut delaware florida hawaii idaho illinois indiana iowa kansas kentucky louisiana maine
  maryland massachusetts michigan minnesota mississippi missouri montana nebraska nevada
  new_hampshire new_jersey new_mexico north_carolina north_dakota ohio oklahoma oregon pennsylvania
  rhode_island south_carolina south_dakota tennessee texas utah vermont virginia west_virginia
  wisconsin wyoming alberta british_columbia manitoba ontario quebec saskatchewan queensland`;

/** Single names that are made of two places. */
const WHOLE_NAMES = "austria-hungary congo-brazzaville congo-kinshasa guinea-conakry";

/** The most words in a place's name. */
export const LONGEST_PLACE = 3;

let places: ReadonlySet<string> | undefined;

function isPlace(parts: string[], separator: string): boolean {
  places ??= wordSet(`${PLACE_NAMES} ${OTHER_PARTIES} ${WHOLE_NAMES}`);
  if (!/^\p{Lu}/u.test(parts[0]) || !/^\p{Lu}/u.test(parts.at(-1)!)) return false;
  const name = parts.join(separator).replaceAll(".", "");
  // "US" and "LA" are places, but "Us" and "La" are words.
  if (name.length < 3 && name !== name.toUpperCase()) return false;
  return places.has(withoutAccents(name).toLowerCase());
}

/**
 * Which of a word's hyphens stand between two places, each as the number of parts before it. The
 * first place may start in the words `before`, and the last may go on into the words `after`.
 */
export function hyphensBetweenPlaces(before: string[], parts: string[], after: string[]): number[] {
  const isPlaceAt = (from: number, to: number): boolean => {
    const name = parts.slice(from, to).join("-");
    return isPlace(parts.slice(from, to), "-") ||
      (from === 0 && before.some((_, i) => isPlace([...before.slice(i), name], "_"))) ||
      (to === parts.length && after.some((_, i) => isPlace([name, ...after.slice(0, i + 1)], "_")));
  };
  const hyphens: number[] = [];
  for (let from = 0, followsPlace = false; from < parts.length;) {
    // The longest name wins, so "Guinea-Bissau" stays whole in "Senegal-Guinea-Bissau".
    let to = Math.min(parts.length, from + LONGEST_PLACE);
    while (to > from && !isPlaceAt(from, to)) to--;
    if (to > from && followsPlace) hyphens.push(from);
    followsPlace = to > from;
    from = Math.max(to, from + 1);
  }
  return hyphens;
}
