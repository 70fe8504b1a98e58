import { asJsonEscapes } from "../log.ts";
import { renderConll } from "../render/conll.ts";
import type { RenderedDocument } from "../render/document.ts";
import { HtmlPage } from "../render/html.ts";
import { renderPretty } from "../render/terminal.ts";
import { asText, type Bytes } from "../events/codec.ts";
import type { PipelineEvent } from "../events/events.ts";
import type { Output } from "../stream/transport.ts";
import type { Tokeniser } from "../text/tokenisers.ts";
import { report } from "./progress.ts";

export const OUTPUT_FORMATS = ["jsonl", "conll", "html", "pretty"] as const;
export type OutputFormat = typeof OUTPUT_FORMATS[number];

const NEWLINE = Uint8Array.of(10);

/** Output that is written piece by piece. */
export interface Printer {
  head?(): string;
  event(output: Output): Bytes[];
  foot?(): Iterable<string>;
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
    case "jsonl":
      return { event: ({ bytes }) => [onTerminal ? asJsonEscapes(asText(bytes)) : bytes, NEWLINE] };
    case "conll":
      return { event: rendering((document) => renderConll(document, tokeniser)) };
    case "html": {
      const page = new HtmlPage({ model });
      const event = rendering((document) => page.document(document));
      return { head: () => page.head(), event, foot: () => page.foot() };
    }
    case "pretty":
      return { event: rendering((document) => renderPretty(document, { colour })) };
  }
}

/** What is written cannot be taken back, so a retraction is told on standard error. */
function rendering(render: (document: RenderedDocument) => string): Printer["event"] {
  return ({ docId, bytes, passages }) => {
    const event = JSON.parse(asText(bytes)) as PipelineEvent;
    if (event.kind === "document") return [render({ ...event, messages: passages })];
    report(`docl: ${docId} is retracted`);
    return [];
  };
}
