import { Refusal } from "../events/codec.ts";
import { unwrap } from "../events/envelope.ts";
import { isObject, shown, valueAt } from "../events/json.ts";
import { USUAL_FIELDS } from "../events/message.ts";
import { publishedOf } from "../events/published.ts";
import { RecordFields } from "../events/record_fields.ts";
import type { Logger } from "../log.ts";
import type { ReadRecord } from "./read_record.ts";
import type { EventSettings } from "./settings.ts";

/** How many records may lack a field before it is taken as misspelt. Only the last has `last`. */
const PATIENCE = { last: 1000, other: 20 };

/** Dates are read in the Workers. So many are also read here, to tell of any that will not do. */
const MAX_DATES_CHECKED = 1000;

/** Records choose their fields' names, so they could make any number of warnings. */
const MAX_WARNINGS = 100;

/** Warns, once each, where the records and the settings seem not to agree. */
export class Advice {
  #logger: Logger;
  #given = new Set<string>();
  /** The paths that were named and that no record has had, with their flags. */
  #unmatched: { flag: string; path: string }[];
  #objects = 0;
  #datesChecked = 0;
  /** How many messages a file or a topic has had, while none of them has had any text. */
  #empty = new Map<string, number>();

  constructor({ fields }: EventSettings, logger: Logger) {
    this.#logger = logger;
    this.#unmatched = [
      // A missing text needs no advice: it makes a dead letter that names the field.
      ...(["id", "seq", "last", "meta"] as const)
        .filter((name) => fields[name] !== USUAL_FIELDS[name])
        .map((name) => ({ flag: `--${name}-field`, path: fields[name] })),
      ...(fields.texts ?? []).map((path) => ({ flag: "--text-fields", path })),
    ];
  }

  /** `value` is the record's, where a codec has decoded it. */
  seeRecord({ content, position }: ReadRecord, value?: unknown): void {
    if (isObject(value)) {
      this.#objects++;
      if (this.#unmatched.length > 0) {
        const { row } = unwrap(value);
        this.#unmatched = this.#unmatched
          .filter(({ path }) =>
            valueAt(value, path) === undefined && valueAt(row, path) === undefined
          );
        this.#reportUnmatched((flag) => PATIENCE[flag === "--last-field" ? "last" : "other"]);
      }
    }
    if (content === null || content instanceof Refusal || "retracted" in content) return;
    this.#checkDate(content.meta);
    if ("archived" in content || "passages" in content) return;
    if (content.unread !== undefined) {
      this.#warn(
        `${shown(content.unread)} is not tagged, since a message has one text; send it ` +
          "as a message of its own, or whole articles with no seq or last",
      );
    }
    const source = position.file ?? position.topic ?? "the input";
    const count = /\S/.test(content.text) ? NaN : (this.#empty.get(source) ?? 0) + 1;
    this.#empty.set(source, count);
    if (count === PATIENCE.last) this.#reportEmpty(source, "so far ");
  }

  /** Gives the advice that the input was too short for. */
  end(): void {
    this.#reportUnmatched(() => 1);
    for (const [source, count] of this.#empty) {
      if (count < PATIENCE.last) this.#reportEmpty(source, "");
    }
  }

  #checkDate(meta: unknown): void {
    if (!isObject(meta) || this.#datesChecked++ >= MAX_DATES_CHECKED) return;
    const [field] = new RecordFields(meta).find("published");
    if (!field || publishedOf({ meta, messages: [] })) return;
    this.#datesChecked = MAX_DATES_CHECKED;
    this.#warn(
      `${shown(field.path)} has ${
        shown(field.value)
      }, which is no date or could be either of two, ` +
        "so such events have no published; write dates as 2026-03-04",
    );
  }

  #reportUnmatched(patience: (flag: string) => number): void {
    this.#unmatched = this.#unmatched.filter(({ flag, path }) => {
      if (this.#objects < patience(flag)) return true;
      const records = this.#objects === 1 ? "record" : `${this.#objects} records`;
      const hint = path.includes(",") ? "; it takes one path, not a list" : "";
      this.#warn(`${flag} ${JSON.stringify(path)} matches nothing in the first ${records}${hint}`);
    });
  }

  #reportEmpty(source: string, when: string): void {
    const name = source === "-" ? "standard input" : source;
    this.#warn(`${name}: every text ${when}is empty; --text-field chooses another field or column`);
  }

  #warn(advice: string): void {
    if (this.#given.has(advice) || this.#given.size >= MAX_WARNINGS) return;
    this.#logger.warn(advice);
    this.#given.add(advice);
  }
}
