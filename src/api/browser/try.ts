/// <reference lib="dom" />
import type { DocumentEvent } from "../../events/events.ts";
import { whyUntagged } from "../../render/wording.ts";
import { byId } from "../../server/browser/dom.ts";
import { hasToken, Refused, request, requestText } from "../../server/browser/request.ts";
import type { FormFields } from "../form_fields.ts";
import { showResult } from "./result.ts";

const TIMEOUT_S = 30;

const form = byId<HTMLFormElement>("form");
const title = byId<HTMLInputElement>("title");
const text = byId<HTMLTextAreaElement>("text");
let fields: FormFields | undefined;
let latest = new AbortController();

/** Drops the result, and the request, of what the form held before. */
function reset(status = ""): AbortSignal {
  latest.abort();
  byId("result").hidden = true;
  say(status);
  return (latest = new AbortController()).signal;
}

function say(status: string, className = ""): void {
  Object.assign(byId("outcome"), { textContent: status, className });
}

async function tag(): Promise<void> {
  const signal = reset("Tagging…"), limits = { signal, timeoutMs: 1000 * TIMEOUT_S };
  try {
    fields ??= await request<FormFields>("assets/fields.json", limits);
    byId("headline").hidden = fields.title === undefined;
    const body = JSON.stringify(articleOf(fields)), started = performance.now();
    const event = await request<DocumentEvent>("v1/tag", { ...limits, method: "POST", body });
    const took = `${Math.round(performance.now() - started)} ms`;
    say(
      event.skipped
        ? whyUntagged(event.language)
        : `${event.entities.length} found by ${event.model} in ${took}`,
    );
    showResult(event, curlCommand(body));
  } catch (error) {
    if (!signal.aborted) say(reasonOf(error), "failed");
  }
}

function reasonOf(error: unknown): string {
  if (error instanceof Refused) return error.message;
  return error instanceof DOMException && error.name === "TimeoutError"
    ? `The server did not answer in ${TIMEOUT_S} s. Try again.`
    : "The server did not answer.";
}

function articleOf(fields: FormFields): object {
  const article = {};
  if (fields.title && title.value) setPath(article, fields.title, title.value);
  setPath(article, fields.text, text.value);
  return article;
}

function setPath(target: Record<string, unknown>, path: string, value: string): void {
  const [name, ...rest] = path.split(".");
  if (rest.length === 0) target[name] = value;
  else setPath((target[name] ??= {}) as typeof target, rest.join("."), value);
}

function curlCommand(body: string): string {
  return [
    `curl '${new URL("v1/tag", location.href)}'`,
    ...hasToken() ? ['-H "Authorization: Bearer $DOCL_TOKEN"'] : [],
    `-d '${body.replaceAll("'", "\\u0027")}'`,
  ].join(" \\\n  ");
}

form.onsubmit = (event) => {
  event.preventDefault();
  tag();
};
form.onkeydown = ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) form.requestSubmit();
};
form.oninput = ({ target }) => {
  // The sample's headline would skew the salience of the user's own text.
  if (target === text && title.value === title.defaultValue) title.value = "";
  reset();
};
// A link cannot carry the token.
byId("metrics-link").onclick = async (event) => {
  if (!hasToken()) return;
  event.preventDefault();
  const metrics = requestText("metrics", { timeoutMs: 1000 * TIMEOUT_S });
  byId("metrics-text").textContent = await metrics.catch(reasonOf);
  byId<HTMLDialogElement>("metrics").showModal();
};
// After Back, the browser fills the form in again, and only once the page is shown.
addEventListener("pageshow", () => setTimeout(tag));
