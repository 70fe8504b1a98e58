import { z } from "../deps/zod.ts";
import { Refusal } from "../events/codec.ts";
import { documentEventSchema, retractionEventSchema } from "../events/events.ts";
import { isObject } from "../events/json.ts";
import type { Logger } from "../log.ts";
import type { ArticleStore } from "./store.ts";
import type { SourceStatus } from "./view.ts";

const eventSchema = z.discriminatedUnion("kind", [documentEventSchema, retractionEventSchema]);

/** Past this many, skipped records are only counted. */
const MAX_LOGGED = 10;
const MAX_PROBLEM_LENGTH = 400;

/** Checks what a source reads, and puts it in the store or counts it as skipped. */
export class Intake {
  readonly status: SourceStatus;

  constructor(private readonly store: ArticleStore, name: string, readonly logger: Logger) {
    this.status = { name, state: "live", skipped: 0 };
  }

  /** Takes a decoded record, or the refusal to decode it. `place` says where the record is. */
  take(value: unknown, place: string): void {
    if (value instanceof Refusal) return this.skip(value.reason, place);
    const { data, error } = eventSchema.safeParse(value);
    if (data) this.store.add(data);
    else this.skip(whyNot(value, error), place);
  }

  skip(reason: string, place: string): void {
    const { status } = this;
    status.problem = `${place}: ${reason}`.slice(0, MAX_PROBLEM_LENGTH);
    if (++status.skipped > MAX_LOGGED) return;
    const rest = status.skipped === MAX_LOGGED ? "; the page counts any more" : "";
    this.logger.warn(`skipped a record${rest}`, { at: place, reason });
  }
}

function whyNot(value: unknown, { issues: [{ path, message }] }: z.ZodError): string {
  if (!isObject(value) || value.schema === undefined) {
    return "it is not an event; watch reads what `docl pipeline` and `docl tag` write";
  }
  if (value.kind === "entity") return "an entity event has no text; publish with --emit document";
  if (value.kind === "dead-letter") return "it is a dead letter, not an event";
  if (Number(value.schema) > 1) return "its format is from a later version of docl";
  return `"${path.join(".")}" is wrong: ${message}`;
}
