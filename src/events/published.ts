// An article's own time, from the many ways in which sources write it. `Date.parse` will not do:
// it guesses between 01/02 and 02/01, finds a date in "Issue 12", and applies this machine's zone.

import { LANGUAGES } from "../lang/languages.ts";
import { isObject } from "./json.ts";
import { RecordFields } from "./record_fields.ts";

type Day = [year: number, month: number, day: number];

/** In hours east of UTC: the zones of RFC 2822, and others that mean one thing. */
const ZONES = new Map(
  Object.entries({
    ...{ z: 0, ut: 0, utc: 0, gmt: 0, wet: 0, west: 1, cet: 1, cest: 2, eet: 2, eest: 3 },
    ...{ est: -5, edt: -4, cst: -6, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7 },
    ...{ msk: 3, hkt: 8, sgt: 8, jst: 9, kst: 9, aest: 10, aedt: 11, nzst: 12, nzdt: 13 },
  }),
);

const MAX_LENGTH = 80;
const WEEKDAY = /^(?:[\p{L}-]+\.?,? )?/u.source;

/** Each is matched in lower case at the start of a text, and its groups give a day. */
const DAYS: [RegExp, (a: string, b: string, c: string) => Day | undefined][] = [
  [/^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)/, (year, month, day) => [+year, +month, +day]],
  [/^((?:19|20)\d\d)(\d\d)(\d\d)(?=$|t|\d{6}$)/, (year, month, day) => [+year, +month, +day]],
  // Nobody writes the month first with full stops.
  [/^(\d\d?)\. ?(\d\d?)\. ?(\d{4})/, (day, month, year) => [+year, +month, +day]],
  [
    /^(\d\d?)[-/](\d\d?)[-/](\d{4})/,
    (a, b, year) => +a > 12 || +a === +b ? [+year, +b, +a] : +b > 12 ? [+year, +a, +b] : undefined,
  ],
  [
    new RegExp(
      WEEKDAY +
        /(\d\d?)(?:st|nd|rd|th|er|\.)?[ -](?:de )?(\p{L}{3,})\.?,?[ -](?:de )?(\d{4})/u.source,
      "u",
    ),
    (day, month, year) => [+year, monthOf(month), +day],
  ],
  [
    new RegExp(WEEKDAY + /(\p{L}{3,})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})/u.source, "u"),
    (month, day, year) => [+year, monthOf(month), +day],
  ],
];

const CLOCK =
  /^(?:t|,? (?:at |- )?)?(\d\d?):?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)? ?(?:([ap])\.?m\b\.?)? ?(.*)/;
const OFFSET = /^(?:gmt|utc)? ?([+-])(\d\d?):?(\d\d)?(?!\d)/;

/** When an article or its first dated message was published, by their `meta`. */
export function publishedOf(
  { meta, messages }: { meta?: unknown; messages: { meta?: unknown }[] },
): string | undefined {
  // An article's `meta` holds its record's other fields, one of which may be called meta.
  for (const fields of [meta, Object(meta).meta, messages[0]?.meta]) {
    if (!isObject(fields)) continue;
    for (const { path, value } of new RecordFields(fields).find("published")) {
      const date = isoDate(value, /gmt$/i.test(path) ? "utc" : "");
      if (date) return date;
    }
  }
}

/**
 * A time in UTC, or with no zone if the value has none that is known, or a date alone. Undefined
 * where the value is no date, or could be either of two.
 */
export function isoDate(value: unknown, defaultZone = ""): string | undefined {
  // MongoDB's exports wrap dates.
  if (isObject(value)) return isoDate(value.$date ?? value.$numberLong);
  if (typeof value !== "string" && typeof value !== "number") return undefined;
  const text = String(value).trim().toLowerCase().replace(/\s+/g, " ");
  if (text.length > MAX_LENGTH) return undefined;
  for (const [pattern, read] of DAYS) {
    const found = pattern.exec(text), day = found && read(found[1], found[2], found[3]);
    if (day) return withClock(day, text.slice(found[0].length), defaultZone);
  }
  return /^\d{9,}(?:\.\d+)?$/.test(text) ? fromUnixTime(Number(text)) : undefined;
}

function withClock([year, month, day]: Day, rest: string, defaultZone: string): string | undefined {
  const midnight = new Date(Date.UTC(year, month - 1, day));
  // Programs write the year 1, the year 9999 or the start of 1970 for "none".
  const isPlaceholder = year < 1600 || year > 2200 || midnight.getTime() === 0;
  if (isPlaceholder || midnight.getUTCMonth() !== month - 1) return undefined;
  const [, hours, minutes, seconds = 0, fraction = 0, half, zone] = CLOCK.exec(rest) ?? [];
  const hour = half ? +hours % 12 + (half === "p" ? 12 : 0) : +hours;
  if (!(hour < 24 && +minutes < 60 && +seconds <= 60)) return midnight.toJSON().slice(0, 10);
  const offset = minutesEast(zone || defaultZone);
  const clock = (hour * 60 + +minutes - (offset ?? 0)) * 60 + +seconds;
  const milliseconds = Number(`${fraction}00`.slice(0, 3));
  const time = new Date(midnight.getTime() + 1000 * clock + milliseconds).toJSON();
  return offset === undefined ? time.slice(0, -1) : time;
}

function minutesEast(zone: string): number | undefined {
  const [, sign, hours, minutes = 0] = OFFSET.exec(zone) ?? [];
  if (sign) return (sign === "-" ? -1 : 1) * (60 * +hours + +minutes);
  const known = ZONES.get(/^[a-z]*/.exec(zone)![0]);
  return known && 60 * known;
}

/** In seconds, milliseconds or microseconds, whichever gives a year from 1973 to 2096. */
function fromUnixTime(count: number): string | undefined {
  const time = [1000 * count, count, count / 1000].find((ms) => ms >= 1e11 && ms < 4e12);
  return time ? new Date(time).toJSON() : undefined;
}

/** For each language, its months' names. English is first, and the others are made on need. */
const monthNames = new Map<string, string[]>([[
  "en",
  "january february march april may june july august september october november december"
    .split(" "),
]]);

/** From 1, for a month's name or the start of one. NaN for another word, or the start of two. */
function monthOf(word: string): number {
  for (const { code } of LANGUAGES) {
    if (!monthNames.has(code)) {
      const { format } = new Intl.DateTimeFormat(code, { month: "long", timeZone: "UTC" });
      monthNames.set(
        code,
        Array.from({ length: 12 }, (_, i) => format(Date.UTC(2000, i)).toLowerCase()),
      );
    }
    const names = monthNames.get(code)!, isIt = (name: string) => name.startsWith(word);
    if (names.filter(isIt).length === 1) return names.findIndex(isIt) + 1;
  }
  return NaN;
}
