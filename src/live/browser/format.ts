const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const CALENDAR = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** With its date, unless that is today. */
export function timeText(time: number): string {
  const isToday = new Date(time).toDateString() === new Date().toDateString();
  return (isToday ? CLOCK : CALENDAR).format(time);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** The English name of a language or a country, from its ISO code. */
export function nameOfCode(type: "language" | "region", code: string): string {
  return /^[a-z]{2}$/i.test(code) && new Intl.DisplayNames("en", { type }).of(code) || code;
}
