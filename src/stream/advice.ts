import { Refusal } from "../events/codec.ts";
import { unwrap } from "../events/envelope.ts";
import { isObject, shown, valueAt } from "../events/json.ts";
import { USUAL_FIELDS } from "../events/message.ts";
import { idOfTombstone } from "../events/record_id.ts";
import type { Logger } from "../log.ts";
import type { ReadRecord } from "./read_record.ts";
import type { EventSettings } from "./settings.ts";
import type { Channel } from "./transport.ts";

/** How many records may lack a field before it is taken as misspelt. Only the last has `last`. */
const PATIENCE = { last: 1000, other: 20 };

/** Records choose their fields' names, so they could make any number of warnings. */
const MAX_WARNINGS = 100;

const OTHER_KEY = "an article's key is not its id, so a tombstone would retract the key instead";
const FULL = "the window is full, so documents go out in parts, with closedBy: capacity; " +
  "mark each document's end with last";

/** Warns, once each, where the records and the settings seem not to agree. */
export class Advice {
  #idPath: string;
  #logger: Logger;
  #given = new Set<string>();
  /** The paths that were named and that no record has had, with their flags. */
  #unmatched: { flag: string; path: string }[];
  #objects = 0;
  /** How many messages a file or a topic has had, while none of them has had any text. */
  #empty = new Map<string, number>();

  constructor({ fields }: EventSettings, logger: Logger) {
    this.#idPath = fields.id;
    this.#logger = logger;
    this.#unmatched = [
      // A missing text needs no advice: it makes a dead letter that names the field.
      ...(["id", "seq", "last", "meta"] as const)
        .filter((name) => fields[name] !== USUAL_FIELDS[name])
        .map((name) => ({ flag: `--${name}-field`, path: fields[name] })),
      ...(fields.texts ?? []).map((path) => ({ flag: "--text-fields", path })),
    ];
  }

  /** `value` and `key` are the record's, where a codec has decoded them. */
  seeRecord({ content, position }: ReadRecord, value?: unknown, key?: unknown): void {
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
    if ("archived" in content) return;
    if (content.unread !== undefined) {
      const remedy = "passages" in content ? "--text-fields" : "--articles or --text-field";
      this.#warn(`${shown(content.unread)} has text that is not tagged; see ${remedy}`);
    }
    if ("passages" in content) {
      const retracted = idOfTombstone(key, this.#idPath) ?? content.docId;
      if (retracted !== content.docId) this.#warn(OTHER_KEY);
    } else {
      const source = position.file ?? position.topic ?? "the input";
      const count = /\S/.test(content.text) ? NaN : (this.#empty.get(source) ?? 0) + 1;
      this.#empty.set(source, count);
      if (count === PATIENCE.last) this.#reportEmpty(source, "so far ");
    }
  }

  seeFullWindow({ order }: Channel): void {
    this.#warn(order === "input" ? FULL : `${FULL}, or raise --max-open and --max-open-bytes`);
  }

  /** Gives the advice that the input was too short for. */
  end(): void {
    this.#reportUnmatched(() => 1);
    for (const [source, count] of this.#empty) {
      if (count < PATIENCE.last) this.#reportEmpty(source, "");
    }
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
