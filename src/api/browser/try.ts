/// <reference lib="dom" />
import type { MentionGroup } from "../../document/group.ts";
import type { DocumentEvent, EventEntity, EventMessage } from "../../events/events.ts";
import { appendAll, byId, html } from "../../server/browser/dom.ts";
import { coloured } from "../../server/browser/marks.ts";
import { Refused, request } from "../../server/browser/request.ts";

const form = byId<HTMLFormElement>("form");
const outcome = byId("outcome");
let latest = new AbortController();

async function tag(): Promise<void> {
  latest.abort();
  const { signal } = latest = new AbortController();
  const [title, text] = ["title", "text"].map((id) => byId<HTMLInputElement>(id).value);
  const body = JSON.stringify({ title: title || undefined, text });
  const started = performance.now();
  try {
    const event = await request<DocumentEvent>("v1/tag?offsets=utf16", {
      method: "POST",
      body,
      signal,
    });
    const took = `${Math.round(performance.now() - started)} ms`;
    outcome.textContent = event.skipped
      ? `Not tagged: its language is ${event.language}`
      : `${event.entities.length} found by ${event.model} in ${took}`;
    outcome.className = "";
    show(event, body);
  } catch (error) {
    if (signal.aborted) return;
    outcome.textContent = error instanceof Refused ? error.message : "The server did not answer.";
    outcome.className = "failed";
    byId("result").hidden = true;
  }
}

function show(event: DocumentEvent, body: string): void {
  byId("tagged").replaceChildren(
    ...event.messages.map((message) => marked(message, event.entities)),
  );
  byId("groups").replaceChildren();
  appendAll(byId("groups"), event.groups.toSorted((a, b) => b.salience - a.salience).map(groupRow));
  byId("event").textContent = JSON.stringify(event, null, 2);
  byId("curl").textContent = `curl ${new URL("v1/tag", location.href)} \\\n` +
    `  -d '${body.replaceAll("'", "\\u0027")}'`;
  byId("result").hidden = false;
}

function marked({ seq, field, text = "" }: EventMessage, entities: EventEntity[]): HTMLElement {
  const paragraph = html("p", { dir: "auto", class: field === "title" && "title" });
  let at = 0;
  for (const { start, end, type } of entities.filter((entity) => entity.seq === seq)) {
    const mark = html("mark", { "data-type": type }, text.slice(start, end));
    paragraph.append(text.slice(at, start), coloured(mark, type));
    at = end;
  }
  paragraph.append(text.slice(at));
  return paragraph;
}

function groupRow({ id, name, type, count, salience, link, watched }: MentionGroup): HTMLElement {
  const meter = html("span", { class: "meter" });
  meter.style.setProperty("--share", `${100 * salience}%`);
  const linked = link && link.name !== name ? ` → ${link.name}` : "";
  return html(
    "tr",
    {},
    html("td", { class: watched !== undefined && "name starred" }, html("bdi", {}, name), linked),
    html("td", {}, coloured(html("span", { class: "chip" }, type), type)),
    html("td", {}, String(count)),
    html("td", {}, `${salience.toFixed(2)} `, meter),
    html("td", {}, id),
  );
}

form.onsubmit = (event) => {
  event.preventDefault();
  tag();
};
form.onkeydown = ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) form.requestSubmit();
};
tag();
