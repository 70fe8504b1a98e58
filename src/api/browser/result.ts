/// <reference lib="dom" />
import type { MentionGroup } from "../../document/group.ts";
import type { DocumentEvent, EventMessage } from "../../events/events.ts";
import { appendAll, byId, html } from "../../server/browser/dom.ts";
import { coloured } from "../../server/browser/marks.ts";

export function showResult(event: DocumentEvent, curlCommand: string): void {
  byId("tagged").replaceChildren(...event.messages.map((message) => marked(message, event)));
  byId("groups").replaceChildren();
  appendAll(byId("groups"), event.groups.toSorted((a, b) => b.salience - a.salience).map(groupRow));
  byId("event").textContent = JSON.stringify(event, null, 2);
  byId("curl").textContent = curlCommand;
  byId("result").hidden = false;
}

function marked({ seq, text = "" }: EventMessage, event: DocumentEvent): HTMLElement {
  const isTitle = seq === 0 && event.messages.length > 1;
  const paragraph = html("p", { dir: "auto", class: isTitle && "title" });
  const slice = slicer(text, event.offsets);
  let at = 0;
  for (const { start, end, type } of event.entities.filter((entity) => entity.seq === seq)) {
    const mark = html("mark", { "data-type": type }, slice(start, end));
    paragraph.append(slice(at, start), coloured(mark, type));
    at = end;
  }
  paragraph.append(slice(at));
  return paragraph;
}

/** The event is shown as the server's clients get it, so its offsets may be in any unit. */
function slicer(
  text: string,
  unit: DocumentEvent["offsets"],
): (start: number, end?: number) => string {
  if (unit === "utf8") {
    const bytes = new TextEncoder().encode(text), decoder = new TextDecoder();
    return (start, end) => decoder.decode(bytes.subarray(start, end));
  }
  if (unit === "utf16") return (start, end) => text.slice(start, end);
  const points = [...text];
  return (start, end) => points.slice(start, end).join("");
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
