import { Buffer } from "node:buffer";
import { Refusal } from "../events/codec.ts";
import { isObject } from "../events/json.ts";
import { OMISSIONS } from "../events/omit.ts";
import { itemsOf } from "../files/json_articles.ts";
import type { Metrics } from "../stream/metrics.ts";
import { serialisePart, type Tagging } from "../stream/tag_part.ts";
import { partOfValue } from "../stream/tag_value.ts";
import type { ClosedPart } from "../stream/window.ts";
import { ERROR_STATUSES, type ErrorCode, HttpError } from "../server/http_error.ts";
import type { Exchange } from "../server/http.ts";
import { parseQuery } from "../server/query.ts";
import type { Route } from "../server/server.ts";
import { type BodyLimits, readJson } from "./body.ts";
import { busy, type Place, type Queue } from "./queue.ts";
import { FALLBACK_ID, MAX_ITEMS, tagQuerySchema } from "./schemas.ts";

export interface TagRouteOptions extends Tagging {
  queue: Queue;
  body: BodyLimits;
  metrics: Metrics;
  /** Told when the tagger cannot go on. */
  onFailure(error: unknown): void;
}

const ONE_EVENT = { emit: "document", onlyWatched: false } as const;

/** `POST /v1/tag`. An array is checked whole before any of it is tagged, and fails whole. */
export function tagRoute(options: TagRouteOptions): Route {
  const { tagger, queue, body, metrics, onFailure } = options;

  function respond(exchange: Exchange, url: URL): Promise<Response> {
    const { settings } = options;
    const { offsets = settings.offsets, omit: asked = "" } = parseQuery(tagQuerySchema, url);
    const omit = OMISSIONS.filter((part) => settings.omit.includes(part) || asked.includes(part));
    const place = queue.admit();
    if (!place) throw busy();
    const answer = answerTo(exchange, place, { ...settings, ...ONE_EVENT, offsets, omit });
    // The place is held until the tagger has let go, and the client has read the answer or left.
    Promise.allSettled([answer.then(() => {}), exchange.closed]).then(place[Symbol.dispose]);
    return answer;
  }

  async function answerTo(
    { request, signal }: Exchange,
    place: Place,
    settings: Tagging["settings"],
  ): Promise<Response> {
    const started = performance.now();
    const given = await readJson(request, place, body);
    // A news API's response stands for its articles.
    const json = isObject(given) && itemsOf(given) || given;
    const isArray = Array.isArray(json);
    if (isArray && json.length > MAX_ITEMS) {
      throw new HttpError("too-large", `${json.length} items are above the limit of ${MAX_ITEMS}`);
    }
    function accepted<T>(result: T | Refusal, index: number): T {
      if (result instanceof Refusal) throw httpError(result, isArray ? index : undefined);
      return result;
    }
    async function tag(part: ClosedPart, index: number): Promise<Uint8Array<ArrayBuffer>> {
      const result = await serialisePart(part, { tagger, settings }).catch((error) => {
        onFailure(error);
        throw error;
      });
      const { events, entities, refined } = accepted(result, index), { closedBy, messages } = part;
      const characters = messages.reduce((sum, { text }) => sum + text.length, 0);
      const counts = { messages: messages.length, characters, entities, refined };
      metrics.count({ part: { closedBy, closedAt: started, ...counts }, events, deadLetters: [] });
      return events[0];
    }

    const parts = (isArray ? json : [json]).map((value, index) =>
      accepted(
        refuseWatchlist(value) ?? partOfValue(value, { settings, fallbackId: FALLBACK_ID }),
        index,
      )
    );
    const events = await queue.map(parts, tag, signal);
    const answer = isArray ? jsonArray(events) : events[0];
    place.holdAnswer(answer.length);
    return new Response(answer, { headers: { "content-type": "application/json" } });
  }

  return { method: "POST", respond };
}

function jsonArray(items: Uint8Array[]): Buffer<ArrayBuffer> {
  const [open, comma, close] = ["[", ",", "]"].map((sign) => Buffer.from(sign));
  return Buffer.concat([open, ...items.flatMap((item) => [comma, item]).slice(1), close]);
}

/** It would pass for the article's own data, and its sender would think that names are watched. */
function refuseWatchlist(value: unknown): Refusal | undefined {
  const field = ["watch", "watchlist"].find((name) => isObject(value) && value[name] != null);
  if (!field) return undefined;
  const reason = `"${field}" cannot be given in a request; start docl serve with --watch FILE`;
  return new Refusal("invalid-message", reason);
}

function httpError({ code, reason }: Refusal, index?: number): HttpError {
  // A reason quotes the field at fault before anything else.
  const name = /"([^"]+)"/.exec(reason)?.[1];
  const isAboutField = code === "invalid-message" && !reason.startsWith("a message must be");
  const path = [index === undefined ? "" : `[${index}]`, isAboutField && name];
  return new HttpError(
    Object.hasOwn(ERROR_STATUSES, code) ? code as ErrorCode : "invalid-message",
    index === undefined ? reason : `item ${index}: ${reason}`,
    { field: path.filter(Boolean).join(".") || undefined },
  );
}
