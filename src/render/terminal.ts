import type { Entity } from "../document/document.ts";
import type { MentionGroup } from "../document/group.ts";
import { DOUBTFUL_BELOW, percent, piecesOf, type RenderedDocument } from "./document.ts";
import { counted, whyUntagged } from "./wording.ts";

const CONTROLS = /[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029]/gu;
const SHORT_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** Spells out whatever could move the cursor, start a line or reorder text, as in `\u001b`. */
export function escapeControls(text: string): string {
  return text.replace(
    CONTROLS,
    (control) =>
      SHORT_ESCAPES[control] ?? `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** The same for running text, which keeps its tabs and its line breaks, as `\n`. */
export function escapeRunningText(text: string): string {
  // Direction marks are common in pasted text, and only noise when spelt out.
  return text.replace(/\r\n?|[\v\f\x85\u2028\u2029]/g, "\n")
    .replace(/[\u061c\u200e\u200f]/g, "")
    .replace(/[^\n\t]+/g, escapeControls);
}

export interface PrettyOptions {
  /** Whether to use ANSI colours. Without them, entities stand in brackets. */
  colour?: boolean;
}

type Paint = (style: string, text: string) => string;

const BOLD = "1";
const DIM = "2";
/** The terminal's own palette, which suits its background. */
const COLOURS = new Map([["PER", "35"], ["ORG", "34"], ["LOC", "32"], ["MISC", "33"]]);
const OTHER_COLOURS = ["36", "31", "95", "94", "92", "96", "91"];
const INDENT = "  ";

/** A heading, the text with its entities marked, a line for each type, the linked names, and a blank line. */
export function renderPretty(document: RenderedDocument, { colour }: PrettyOptions = {}): string {
  // Styles are closed on each line, for pagers and for `grep`.
  const paint: Paint = (style, text) =>
    colour ? text.replace(/[^\n]+/g, (line) => `\x1b[${style}m${line}\x1b[0m`) : text;
  const mark = (text: string, entity: Entity) => {
    const style = colourOf(entity.type);
    return colour
      ? `${paint(`${BOLD};${style}`, text)}${paint(`${DIM};${style}`, `[${labelOf(entity)}]`)}`
      : `[${text} | ${labelOf(entity)}]`;
  };

  const { docId, part, entities, groups, skipped, language } = document;
  const found = skipped
    ? escapeControls(whyUntagged(language))
    : counted(entities.length, "entity", "entities");
  const facts = `${part ? `part ${part}, ` : ""}${found}`;
  const passages = piecesOf(document).map((pieces) =>
    pieces.map(({ text, entity }) =>
      entity ? mark(escapeRunningText(text), entity) : escapeRunningText(text)
    ).join("").trimEnd()
  );
  const body = [passages.join("\n"), summary(groups, paint), links(groups, paint)].filter(Boolean)
    .join("\n\n");
  // Only headings start in the first column, so no text can pass for one.
  const indented = body && `${body.replace(/^(?=.)/gm, INDENT)}\n`;
  return `${paint(BOLD, escapeControls(docId))} ${paint(DIM, `(${facts})`)}\n${indented}\n`;
}

function labelOf({ type, confidence }: Entity): string {
  return escapeControls(type) + (confidence < DOUBTFUL_BELOW ? ` ${percent(confidence)}` : "");
}

function summary(groups: MentionGroup[], paint: Paint): string {
  const byType = [...Map.groupBy(groups, (group) => group.type)];
  const width = byType.reduce((width, [type]) => Math.max(width, type.length), 0);
  return byType.map(([type, groups]) => {
    const names = groups.toSorted((a, b) => b.count - a.count).map(({ name, count }) =>
      escapeControls(name) + (count > 1 ? paint(DIM, ` ×${count}`) : "")
    );
    return `${paint(colourOf(type), escapeControls(type).padEnd(width))}  ${names.join(", ")}`;
  }).join("\n");
}

/** A line for each group that is linked or watched, the most salient first. */
function links(groups: MentionGroup[], paint: Paint): string {
  const rows = groups.filter(({ link, watched }) => link || watched !== undefined)
    .sort((a, b) => b.salience - a.salience);
  const width = rows.reduce((width, { name }) => Math.max(width, Math.min(name.length, 30)), 0);
  return rows.map(({ name, type, id, salience, link, via, watched }) => {
    const facts = [
      link && (via || link.name !== name) && `${via ? "refers to" : "is"} ${link.name}`,
      link?.description ?? link?.kind,
      link?.ticker ?? link?.country,
    ].filter(Boolean).join(", ");
    return [
      salience.toFixed(2),
      paint(colourOf(type), escapeControls(name).padEnd(width)),
      escapeControls(facts),
      paint(DIM, escapeControls(id)),
      watched === undefined ? "" : paint(BOLD, `watched: ${escapeControls(watched)}`),
    ].filter(Boolean).join("  ");
  }).join("\n");
}

function colourOf(type: string): string {
  const hash = Array.from(type).reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
  return COLOURS.get(type) ?? OTHER_COLOURS[hash % OTHER_COLOURS.length];
}
