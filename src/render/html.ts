import { deflateRawSync, inflateRawSync } from "node:zlib";
import { bylineOf } from "./byline.ts";
import { DOUBTFUL_BELOW, percent, type RenderedDocument } from "./document.ts";
import { articleContent } from "./html_article.ts";
import { label } from "./html_escape.ts";
import { HtmlIndex, type Row } from "./html_index.ts";
import { Marks } from "./html_marks.ts";
import { STYLE } from "./html_style.ts";
import { copiesText, counted } from "./wording.ts";

export interface PageOptions {
  title?: string;
  /** The model's name, shown under the title. */
  model?: string;
}

/** The page runs no script and loads nothing, and tells the browser to hold it to that. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

/**
 * One self-contained page: `head()`, each `document()`, then `foot()`. The index comes first, and a
 * story's copies stand together, so documents wait for the end. They wait compressed.
 */
export class HtmlPage {
  readonly #options: PageOptions;
  readonly #marks = new Marks();
  readonly #index = new HtmlIndex();
  readonly #contents = new Map<Row, Uint8Array>();
  #entities = 0;

  constructor(options: PageOptions = {}) {
    this.#options = options;
  }

  head(): string {
    const { title = "Named entities", model } = this.#options;
    return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${label(title)}</title>
<style>${STYLE}</style>
</head>
<body>
<header>
<div><h1>${label(title)}</h1>
<p>Tagged by docl${model ? ` with ${label(model)}` : ""}. Click a name to see who it is.</p></div>
<ul class="key">
<li><span class="sample">sure</span></li>
<li><span class="sample doubtful">under ${percent(DOUBTFUL_BELOW)}</span></li>
<li><span class="sample refined">refined</span></li>
</ul>
</header>
`;
  }

  document(document: RenderedDocument): string {
    const byline = bylineOf(document);
    const row = this.#index.add(document, byline.source);
    const content = articleContent(row.anchor, document, byline, this.#marks);
    // Copied, since zlib's result is a view of a larger buffer.
    this.#contents.set(row, new Uint8Array(deflateRawSync(content, { level: 1 })));
    this.#entities += document.entities.length;
    return "";
  }

  *foot(): Generator<string> {
    const stories = this.#index.stories();
    const index = this.#index.render(stories, this.#marks);
    yield `${index}<main>\n`;
    for (const [i, story] of stories.entries()) {
      const next = stories[i + 1]?.[0].anchor;
      // Every name is a stop for Tab, so each article begins with ways past them.
      const ways = (index && `<a href="#index">Index</a>`) +
        (next ? `<a href="#${next}">Next</a>` : "");
      const article = (row: Row) =>
        `<article id="${row.anchor}">\n${ways && `<p class="ways">${ways}</p>\n`}` +
        `${inflateRawSync(this.#contents.get(row)!)}\n</article>\n`;
      yield article(story[0]);
      if (story.length === 1) continue;
      const summary = label(copiesText(story.map(({ source }) => source)));
      yield `<details class="copies"><summary>${summary}</summary>\n`;
      for (const copy of story.slice(1)) yield article(copy);
      yield "</details>\n";
    }
    const entities = counted(this.#entities, "entity", "entities");
    yield `</main>
<footer>${entities} in ${counted(this.#contents.size, "document")}</footer>
</body>
</html>
`;
  }
}
