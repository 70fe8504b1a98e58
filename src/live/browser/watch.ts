/// <reference lib="dom" />
import { byId } from "../../server/browser/dom.ts";
import { Refused, request } from "../../server/browser/request.ts";
import type { View } from "../view.ts";
import { choices, parametersOf, updateLinks } from "./choices.ts";
import { listen, showChoices } from "./controls.ts";
import { showFeed } from "./feed.ts";
import { LIMIT } from "./limits.ts";
import { showMap } from "./map.ts";
import { showRankings } from "./rankings.ts";
import {
  currentArticle,
  isReading,
  reading,
  recall,
  remember,
  scrollBack,
  startOver,
} from "./reading.ts";
import { showState, showSummary } from "./summary.ts";

const POLL_MS = 1000;
/** Longer lists than this are asked for less often, in proportion. */
const QUICK_LENGTH = 300;
/** A connection that died unnoticed, as after sleep, is given up after this long. */
const PATIENCE_MS = 20_000;

/** The view on show, unless the list has changed since, and the choices that made that list. */
let shown: View | undefined;
let listed: string | undefined;
let isPointerDown = false;
let polling = new AbortController();

/** Asks for the view at once, and then again and again. */
async function poll(): Promise<void> {
  polling.abort();
  const { signal } = polling = new AbortController();
  while (!signal.aborted) {
    try {
      const patience = AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]);
      const view = await request<View>(`view?${query()}`, { signal: patience });
      // An element that is replaced between press and release gets no click.
      if (!signal.aborted && !isPointerDown) await show(view, signal);
    } catch (error) {
      if (signal.aborted) return;
      showState("lost", error instanceof Refused ? error.message : "Reconnecting…");
    }
    const longest = Math.max(QUICK_LENGTH, reading.limit, ...Object.values(reading.lengths));
    const delay = POLL_MS * (document.hidden ? 10 : 1) * longest / QUICK_LENGTH;
    await new Promise((resolve) => setTimeout(resolve, delay));
  }
}

function query(): URLSearchParams {
  if (!isReading()) reading.held = undefined;
  else if (shown) reading.held ??= { run: shown.run, upTo: shown.latest };
  const { limit, lengths, held, opened } = reading;
  return parametersOf({
    ...choices(),
    pane: undefined,
    limit,
    ...lengths,
    upTo: held?.upTo,
    reading: held && (currentArticle()?.dataset.id ?? opened.at(-1)),
  });
}

async function show(view: View, signal: AbortSignal): Promise<void> {
  const before = shown?.run === view.run ? shown : undefined;
  if (reading.held?.run !== view.run) reading.held = undefined;
  shown = view;
  showSummary(view, choices());
  showChoices(view);
  showRankings(view);
  showMap(view);
  await showFeed(view, {
    isStill: before !== undefined && isReading(),
    flash: before !== undefined && !reading.held && view.latest - before.latest < LIMIT / 3,
  });
  if (signal.aborted) return;
  scrollBack();
  remember();
}

/** Follows the address: to the place that the reader left, or else to the top of a new list. */
function navigate(): void {
  const { span, search, entity, watched, language } = choices();
  const list = JSON.stringify([span, search, entity, watched, language]);
  const isNewList = list !== listed;
  if (!recall() && isNewList) startOver();
  if (isNewList) [shown, listed] = [undefined, list];
  showChoices();
  updateLinks();
  poll();
}

byId("newer").onclick = () => {
  startOver();
  shown = undefined;
  poll();
};
listen(poll);
// A context menu takes the release with it.
addEventListener("pointerdown", ({ button, ctrlKey }) => isPointerDown = button === 0 && !ctrlKey);
for (const end of ["pointerup", "pointercancel", "blur", "change"]) {
  addEventListener(end, () => isPointerDown = false);
}
addEventListener("popstate", navigate);
document.addEventListener("visibilitychange", poll);
navigate();
