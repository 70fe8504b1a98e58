import { Metrics } from "../stream/metrics.ts";
import type { Tagging } from "../stream/tag_part.ts";
import { pageRoutes } from "../server/assets.ts";
import { monitorRoutes } from "../server/health.ts";
import { type Server, type ServerOptions, startServer } from "../server/server.ts";
import { formFields } from "./form_fields.ts";
import { openApi } from "./openapi.ts";
import { Queue } from "./queue.ts";
import { tagRoute } from "./tag_route.ts";

export interface ApiOptions extends Tagging, ServerOptions {
  maxBodyBytes?: number;
  /** The most requests in hand. */
  maxQueue?: number;
  bodyTimeoutMs?: number;
  /** While this much of answers waits to be read, requests are refused. */
  maxAnswerBytes?: number;
  /** Told when the tagger cannot go on, after which every request fails. */
  onFailure?(error: unknown): void;
}

export const API_DEFAULTS = {
  maxBodyBytes: 4 * 2 ** 20,
  maxQueue: 256,
  bodyTimeoutMs: 20_000,
  maxAnswerBytes: 128 * 2 ** 20,
};

/** The queue has room for this many bodies of the largest size, or of the default if that is more. */
const LARGEST_BODIES_IN_HAND = 8;

/** Serves the HTTP API, its description, health and metrics, and a page to try it on. */
export function serveApi(options: ApiOptions): Promise<Server> {
  const {
    tagger,
    settings,
    maxBodyBytes: maxBytes = API_DEFAULTS.maxBodyBytes,
    maxQueue = API_DEFAULTS.maxQueue,
    bodyTimeoutMs: timeoutMs = API_DEFAULTS.bodyTimeoutMs,
    maxAnswerBytes = API_DEFAULTS.maxAnswerBytes,
  } = options;
  const queue = new Queue({
    requests: maxQueue,
    bodyBytes: LARGEST_BODIES_IN_HAND * Math.max(maxBytes, API_DEFAULTS.maxBodyBytes),
    answerBytes: maxAnswerBytes,
    running: tagger.concurrency,
  });
  const statuses = new Map<number, number>();
  const metrics = Object.assign(new Metrics(), { tagger, ready: true });
  metrics.expose([
    [
      "requests_in_hand",
      "Requests that are being read, queued, tagged or answered.",
      () => queue.requests,
    ],
    [
      "responses_total",
      "Requests answered. The status is 499 where the client had gone.",
      () => Array.from(statuses, ([status, count]) => [{ status }, count]),
      "status",
    ],
  ]);
  function onFailure(error: unknown): void {
    metrics.ready = false;
    options.onFailure?.(error);
  }

  const description = () => openApi({ maxBytes, hasToken: options.token !== undefined });
  const body = { maxBytes, timeoutMs };
  return startServer({
    ...pageRoutes("api", "try.html", ["try.css", "try.ts", "result.ts"]),
    "/assets/fields.json": { respond: () => Response.json(formFields(settings.fields)) },
    "/v1/tag": tagRoute({ tagger, settings, queue, body, metrics, onFailure }),
    "/openapi.json": { open: true, respond: () => Response.json(description()) },
    ...monitorRoutes(metrics),
  }, { ...options, onAnswer: (status) => statuses.set(status, (statuses.get(status) ?? 0) + 1) });
}
