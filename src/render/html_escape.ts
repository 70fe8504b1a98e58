import { escapeControls, escapeRunningText } from "./terminal.ts";

/** A name or an id, on one line, fit for an element or a quoted attribute. */
export function label(text: string): string {
  return escapeHtml(escapeControls(text));
}

/** The same for running text, which keeps its line breaks. */
export function prose(text: string): string {
  return escapeHtml(escapeRunningText(text));
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}
