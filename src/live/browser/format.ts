const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const CALENDAR = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
/** A date alone is parsed as midnight in UTC, and is the same date in every zone. */
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });

/** In the reader's zone, and with its date unless that is today. */
export function timeText(iso: string): string {
  const time = new Date(iso);
  if (!iso.includes("T")) return DAY.format(time);
  return (time.toDateString() === new Date().toDateString() ? CLOCK : CALENDAR).format(time);
}
