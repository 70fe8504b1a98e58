import { asJsonEscapes } from "../log.ts";
import { renderConll } from "../render/conll.ts";
import type { RenderedDocument } from "../render/document.ts";
import { HtmlPage } from "../render/html.ts";
import { renderPretty } from "../render/terminal.ts";
import type { DocumentEvent } from "../events/events.ts";
import type { Tokeniser } from "../text/tokenisers.ts";

export const OUTPUT_FORMATS = ["jsonl", "conll", "html", "pretty"] as const;
export type OutputFormat = typeof OUTPUT_FORMATS[number];

/** Output that is written piece by piece. `document` has UTF-16 offsets, whatever the event has. */
export interface Printer {
  head?(): string;
  document(document: RenderedDocument, event: DocumentEvent): string;
  foot?(): string;
}

export function createPrinter(
  format: OutputFormat,
  { model, tokeniser, colour, onTerminal }: {
    model: string;
    tokeniser?: Tokeniser;
    colour?: boolean;
    onTerminal?: boolean;
  },
): Printer {
  switch (format) {
    case "jsonl": {
      const escape = onTerminal ? asJsonEscapes : String;
      return { document: (_, event) => `${escape(JSON.stringify(event))}\n` };
    }
    case "conll":
      return { document: (document) => renderConll(document, tokeniser) };
    case "html":
      return new HtmlPage({ model });
    case "pretty":
      return { document: (document) => renderPretty(document, { colour }) };
  }
}
