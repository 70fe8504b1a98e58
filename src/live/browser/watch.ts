/// <reference lib="dom" />
import type { View } from "../view.ts";
import { choices, choose } from "./choices.ts";
import { byId } from "../../server/browser/dom.ts";
import { showFeed } from "./feed.ts";
import { onKey } from "./keys.ts";
import { showMap } from "./map.ts";
import { showRankings } from "./rankings.ts";
import { Refused, request } from "../../server/browser/request.ts";
import { showState, showSummary } from "./summary.ts";

const POLL_MS = 1000;
const TYPING_MS = 200;
/** A connection that died unnoticed, as after sleep, is given up after this long. */
const PATIENCE_MS = 20_000;
const LISTED = { step: 30, most: 300 };

const search = byId<HTMLInputElement>("search");
const onlyWatched = byId<HTMLInputElement>("only-watched");

let limit = LISTED.step;
/** The view on show, unless the choices have changed since. */
let shown: View | undefined;
/** While the reader is in the list, it keeps to the articles up to this one. */
let upTo: number | undefined;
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
      if (!signal.aborted && !isPointerDown) show(view);
    } catch (error) {
      if (signal.aborted) return;
      showState("lost", error instanceof Refused ? error.message : "Reconnecting…");
    }
    await new Promise((resolve) => setTimeout(resolve, document.hidden ? 10 * POLL_MS : POLL_MS));
  }
}

function query(): URLSearchParams {
  const isReading = scrollY > 40 ||
    byId("articles").matches(":has(:focus-visible, [aria-expanded=true])");
  upTo = isReading ? upTo ?? shown?.latest : undefined;
  const { span, ...filters } = choices();
  const all = { ...filters, span: span === "all" ? "" : span, limit, upTo: upTo ?? "" };
  return new URLSearchParams(
    Object.entries(all).map(([name, value]) => [name, String(value)]).filter(([, value]) => value),
  );
}

function show(view: View): void {
  const isSameRun = shown?.run === view.run;
  if (!isSameRun) upTo = undefined;
  showSummary(view, choices());
  showFeed(view, isSameRun && upTo === undefined && view.latest - shown!.latest < LISTED.step / 3);
  showRankings(view);
  showMap(view);
  const unlisted = view.matching - view.newer - view.articles.length;
  byId("more").hidden = unlisted === 0 || limit === LISTED.most;
  byId("no-more").hidden = unlisted === 0 || limit < LISTED.most;
  shown = view;
}

/** Goes back to the top of the list, with all that has come. */
function restart(): void {
  const chosen = choices();
  if (search.value.trim() !== chosen.search) search.value = chosen.search;
  onlyWatched.checked = chosen.watched !== "";
  for (const radio of document.querySelectorAll<HTMLInputElement>("[name=span]")) {
    radio.checked = radio.value === chosen.span;
  }
  if (document.activeElement?.closest("#feed")) byId("heading").focus();
  [limit, shown, upTo] = [LISTED.step, undefined, undefined];
  scrollTo(0, 0);
  poll();
}

let typing: ReturnType<typeof setTimeout> | undefined;
search.oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(() => choose({ search: search.value.trim() }, { replace: true }), TYPING_MS);
};
onlyWatched.onchange = () => choose({ watched: onlyWatched.checked ? "true" : "" });
byId("span").onchange = ({ target }) => choose({ span: (target as HTMLInputElement).value });
byId("clear").onclick = () => choose({ entity: "" });
byId("show-all").onclick = () => choose({ span: "all", search: "", entity: "", watched: "" });
byId("newer").onclick = restart;
byId("skip").onclick = () => {
  byId<HTMLInputElement>("trends-pane").checked = true;
  byId("trends").focus();
};
byId("more").onclick = () => {
  limit = Math.min(LISTED.most, limit + LISTED.step);
  poll();
};
addEventListener("click", (event) => {
  const entity = (event.target as Element).closest("[data-entity]")?.getAttribute("data-entity");
  if (!entity || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  byId<HTMLInputElement>("feed-pane").checked = true;
  choose({ entity });
});
// A context menu takes the release with it.
addEventListener("pointerdown", ({ button, ctrlKey }) => isPointerDown = button === 0 && !ctrlKey);
for (const end of ["pointerup", "pointercancel", "blur"]) {
  addEventListener(end, () => isPointerDown = false);
}
addEventListener("keydown", onKey);
addEventListener("hashchange", restart);
document.addEventListener("visibilitychange", poll);
restart();
