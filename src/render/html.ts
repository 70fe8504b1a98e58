import type { Entity, Evidence } from "../document/document.ts";
import type { Link, MentionGroup } from "../document/group.ts";
import { isName } from "./categories.ts";
import { counted, DOUBTFUL_BELOW, percent, piecesOf, type RenderedDocument } from "./document.ts";
import { Palette } from "./html_colours.ts";
import { label, prose } from "./html_escape.ts";
import { HtmlIndex } from "./html_index.ts";
import { LINKED_GROUPS, STYLE } from "./html_style.ts";
import { isHeadline } from "./html_text.ts";

export interface PageOptions {
  title?: string;
  /** The model's name, shown under the title. */
  model?: string;
}

/** The page runs no script and loads nothing, and tells the browser to hold it to that. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
/** Code units of text shown on each side of an occurrence that the memory read. */
const CONTEXT = 32;
/** Groups past this many are folded away. */
const LISTED_GROUPS = 12;
const PARAGRAPH = '<p dir="auto">';
const HEADLINE = '<p dir="auto" class="headline">';

/** What an entity's markup needs to know of its document. */
interface Scope {
  id: string;
  texts: Map<number, string>;
  /** The watched first, then the most salient, and dates and amounts last. */
  groups: MentionGroup[];
  /** Places in `groups`, by entity. */
  ranks: Map<number, number>;
}

/** One self-contained page, written as a stream: `head()`, each `document()`, then `foot()`. */
export class HtmlPage {
  readonly #options: PageOptions;
  readonly #palette = new Palette();
  readonly #index = new HtmlIndex();
  #documents = 0;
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
<p>Tagged by docl${model ? ` with ${label(model)}` : ""}. Point at a name to see why.</p></div>
<ul class="key">
<li><span class="sample">sure</span></li>
<li><span class="sample doubtful">under ${percent(DOUBTFUL_BELOW)}</span></li>
<li><span class="sample refined">refined</span></li>
</ul>
</header>
<main>
`;
  }

  document(document: RenderedDocument): string {
    const { docId, part, messages, entities } = document;
    const groups = document.groups.toSorted((a, b) => prominence(b) - prominence(a));
    const scope: Scope = {
      id: `d${++this.#documents}`,
      texts: new Map(messages.map(({ seq, text }) => [seq, text])),
      groups,
      ranks: new Map(groups.flatMap(({ mentions }, rank) => mentions.map((i) => [i, rank]))),
    };
    this.#entities += entities.length;
    this.#index.add(scope.id, document, groups);

    const refined = entities.filter((entity) => entity.stage === "refined").length;
    const facts = [
      part ? `part ${part}` : "",
      counted(entities.length, "entity", "entities"),
      refined ? `${refined} refined` : "",
    ].filter(Boolean).join(" · ");
    const passages = piecesOf(document).map((pieces, i) =>
      (isHeadline(messages[i]) ? HEADLINE : PARAGRAPH) +
      pieces.map((piece) =>
        piece.entity ? this.#mention(piece.entity, piece.index, scope) : paragraphs(piece.text)
      ).join("") + "</p>"
    );
    return `<article id="${scope.id}">
<h2><bdi>${label(docId)}</bdi> <small>${facts}</small></h2>
<div class="text">${passages.join("")}</div>
${this.#groups(scope)}
</article>
`;
  }

  foot(): string {
    const entities = counted(this.#entities, "entity", "entities");
    return `</main>
${this.#index.render((type) => this.#chip(type))}<footer>${entities} in ${
      counted(this.#documents, "document")
    }</footer>
</body>
</html>
`;
  }

  #mention(entity: Entity, index: number, scope: Scope): string {
    const { type, confidence, stage, draftType } = entity;
    const rank = scope.ranks.get(index);
    const group = rank === undefined ? undefined : scope.groups[rank];
    const doubtful = confidence < DOUBTFUL_BELOW;
    const classes = [
      doubtful && "doubtful",
      stage === "refined" && "refined",
      group?.watched !== undefined && "watched",
      linkClass(rank),
    ];
    // The label is an attribute, so that copying the text copies only the text.
    const tag = (draftType ? `${typeName(draftType)} → ` : "") + type +
      (doubtful ? ` ${percent(confidence)}` : "");
    return `<mark id="${scope.id}-${index}" tabindex="0" ` +
      `class="${classes.filter(Boolean).join(" ")}" data-label="${label(tag)}" ` +
      `style="${this.#colour(type)};--sure:${percent(confidence)}">${prose(entity.text)}` +
      `${this.#card(entity, group, scope)}</mark>`;
  }

  #card(entity: Entity, group: MentionGroup | undefined, scope: Scope): string {
    const { type, confidence, uncertainty, stage, draftType = type, evidence = [] } = entity;
    const mentions = group && group.count > 1 ? `<small>${group.count} mentions</small>` : "";
    const rows = [
      `<span class="title"><b>${label(group?.name ?? entity.text)}</b>` +
      `${this.#chip(type)}${mentions}</span>`,
      ...group && isName(group) ? groupRows(group) : [],
    ];
    if (entity.source === "names") {
      rows.push(row("Source", "your list of names"));
    } else {
      rows.push(
        row("Confidence", meter(confidence)),
        row("Uncertainty", `${uncertainty.toFixed(2)} nats`),
      );
    }
    if (stage === "refined") {
      const outcome = draftType === type ? "then refined" : `refined to ${this.#chip(type)}`;
      rows.push(row("Draft", `${this.#chip(draftType)} ${outcome}`));
    }
    if (evidence.length > 0) {
      rows.push(
        `<span class="heading">What the memory read</span>`,
        evidence.map((occurrence) => this.#evidence(occurrence, scope)).join(""),
      );
    }
    return `<span class="card" role="tooltip" dir="ltr">${rows.join("")}</span>`;
  }

  #evidence({ seq, start, end, draftType, weight }: Evidence, { texts }: Scope): string {
    const text = texts.get(seq);
    const quote = text === undefined ? "In an earlier part" : inContext(text, start, end);
    return `<span class="evidence"><bdi>${quote}</bdi>` +
      `${this.#chip(draftType)}<small>${percent(weight)}</small></span>`;
  }

  #groups({ id, groups }: Scope): string {
    if (groups.length === 0) return "";
    const items = groups.map(({ name, type, count, first, salience, watched, link }, rank) =>
      `<li><a href="#${id}-${first}" class="${linkClass(rank)}">${this.#chip(type)}` +
      `<bdi${watched === undefined ? "" : ' class="watched"'} style="--salience:${
        percent(salience)
      }">` +
      `${label(name)}</bdi><small>${count}</small></a>${link ? outwardLink(link) : ""}</li>`
    );
    const rest = items.splice(LISTED_GROUPS);
    const folded = rest.length > 0
      ? `<details><summary>${rest.length} more</summary><ul>${rest.join("")}</ul></details>`
      : "";
    return `<aside><ul>${items.join("")}</ul>${folded}</aside>`;
  }

  #chip(type: string): string {
    return type === "O"
      ? `<span class="chip none">${typeName(type)}</span>`
      : `<span class="chip" style="${this.#colour(type)}">${label(type)}</span>`;
  }

  #colour(type: string): string {
    const { hue, vivid } = this.#palette.colourOf(type);
    return `--hue:${hue};--vivid:${vivid}`;
  }
}

function prominence(group: MentionGroup): number {
  return group.salience + (group.watched === undefined ? 0 : 2) - (isName(group) ? 0 : 2);
}

/** What a card says of the thing, whichever mention it belongs to. */
function groupRows({ id, salience, link, via, watched }: MentionGroup): string[] {
  const known = link && [link.kind, link.kind !== "country" && link.country, link.ticker];
  const facts = {
    [via ? "Refers to" : "Is"]: known && `${link.name} (${known.filter(Boolean).join(", ")})`,
    Id: id,
    Salience: salience.toFixed(2),
    Watched: watched,
  };
  return Object.entries(facts).map(([name, fact]) => fact ? row(name, label(fact)) : "");
}

function outwardLink({ name, wikidata, geonames }: Link): string {
  const [site, address] = wikidata
    ? ["Wikidata", `www.wikidata.org/wiki/${wikidata}`]
    : ["GeoNames", geonames && `www.geonames.org/${geonames}`];
  if (!address) return "";
  return `<a class="out" href="https://${label(address)}" rel="noreferrer" ` +
    `title="${label(name)} on ${site}">↗</a>`;
}

function typeName(type: string): string {
  return type === "O" ? "none" : type;
}

function linkClass(rank: number | undefined): string {
  return rank !== undefined && rank < LINKED_GROUPS ? `g${rank}` : "";
}

function row(name: string, value: string): string {
  return `<span class="row"><small>${name}</small><span>${value}</span></span>`;
}

function meter(share: number): string {
  return `<span class="meter"></span>${percent(share)}`;
}

/** The occurrence in bold, between whole words of its own paragraph. */
function inContext(text: string, start: number, end: number): string {
  const before = text.slice(Math.max(0, start - CONTEXT), start).split(/\n\s*\n/).at(-1)!;
  const after = text.slice(end, end + CONTEXT).split(/\n\s*\n/)[0];
  const opening = before.length < CONTEXT ? before : before.replace(/^\S*\s?/, "…");
  const closing = after.length < CONTEXT ? after : after.replace(/\s?\S*$/, "…");
  return `${prose(opening)}<b>${prose(text.slice(start, end))}</b>${prose(closing)}`;
}

function paragraphs(text: string): string {
  return prose(text).replace(/\n\s*\n/g, `</p>\n${PARAGRAPH}`);
}
