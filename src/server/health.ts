import type { Metrics } from "../stream/metrics.ts";
import type { Routes } from "./server.ts";

/** Probes carry no token. */
export function healthRoutes(isReady: () => boolean): Routes {
  const ready = () =>
    isReady() ? new Response("ok\n") : new Response("not ready\n", { status: 503 });
  return {
    "/healthz": { open: true, respond: () => new Response("ok\n") },
    "/readyz": { open: true, respond: ready },
  };
}

export function monitorRoutes(metrics: Metrics): Routes {
  const headers = { "content-type": "text/plain; version=0.0.4; charset=utf-8" };
  return {
    ...healthRoutes(() => metrics.ready),
    "/metrics": { respond: async () => new Response(await metrics.render(), { headers }) },
  };
}
