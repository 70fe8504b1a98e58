import type { MentionGroup } from "../document/group.ts";
import { categoryOf } from "./categories.ts";
import { counted, type RenderedDocument } from "./document.ts";
import { label } from "./html_escape.ts";
import { textReader } from "./html_text.ts";

/** Fewer documents are in sight without an index. */
const MIN_INDEXED = 3;
/** The list of more documents than this starts folded. */
const MAX_UNFOLDED = 60;
const LISTED = { names: 10, watched: 100, documents: 10 };
const TITLE_LENGTH = 90;

const HEADINGS = { people: "People", organisations: "Organisations", places: "Places" };

interface Row {
  /** The id of its element in the page. */
  anchor: string;
  title: string;
  entities: number;
}

/** All the groups that have one id. */
interface Total {
  group: MentionGroup;
  documents: number;
  mentions: number;
  /** The documents that it is most salient in, and the last that named it. */
  best: { row: Row; salience: number }[];
  last?: Row;
}

/** Gathers a page's totals and its list of documents. */
export class HtmlIndex {
  readonly #rows: Row[] = [];
  readonly #types = new Map<string, number>();
  readonly #totals = new Map<string, Total>();

  add(anchor: string, document: RenderedDocument, groups: MentionGroup[]): void {
    const row = { anchor, title: titleOf(document), entities: document.entities.length };
    this.#rows.push(row);
    for (const { type } of document.entities) {
      this.#types.set(type, (this.#types.get(type) ?? 0) + 1);
    }
    for (const group of groups) {
      if (!categoryOf(group) && group.watched === undefined) continue;
      const total = this.#totals.get(group.id) ?? { group, documents: 0, mentions: 0, best: [] };
      this.#totals.set(group.id, total);
      if (total.group.via) total.group = group;
      total.mentions += group.count;
      if (total.last === row) continue;
      total.last = row;
      total.documents++;
      total.best = [...total.best, { row, salience: group.salience }]
        .sort((a, b) => b.salience - a.salience).slice(0, LISTED.documents);
    }
  }

  /** `chip` gives a type's markup. */
  render(chip: (type: string) => string): string {
    const rows = this.#rows;
    if (rows.length < MIN_INDEXED) return "";
    const types = [...this.#types].sort(([, a], [, b]) => b - a)
      .map(([type, count]) => `<li>${chip(type)} ${count.toLocaleString("en")}</li>`);
    const totals = [...this.#totals.values()]
      .sort((a, b) => b.documents - a.documents || b.mentions - a.mentions);
    const rankings = Object.entries(HEADINGS).map(([category, heading]) =>
      ranking(heading, totals.filter(({ group }) => categoryOf(group) === category), LISTED.names)
    );
    const watched = totals.filter(({ group }) => group.watched !== undefined);
    const documents = rows.map((row) => `<li><small>${row.entities}</small>${linkTo(row)}</li>`);
    const entities = rows.reduce((sum, { entities }) => sum + entities, 0);
    return `<a class="to-index" href="#index">Index</a>
<nav id="index" aria-label="Index">
<h2>${counted(rows.length, "document")} <small>${
      counted(entities, "entity", "entities")
    }</small></h2>
<ul>${types.join("")}</ul>
${rankings.join("")}${ranking("Watched", watched, LISTED.watched)}
<details${rows.length <= MAX_UNFOLDED ? " open" : ""}>
<summary>Every document, with its number of entities</summary><ol>${documents.join("\n")}</ol>
</details>
</nav>
`;
  }
}

/** Each name unfolds to the documents that it is most salient in. */
function ranking(heading: string, totals: Total[], length: number): string {
  const items = totals.slice(0, length).map(({ group, documents, mentions, best }) => {
    const links = best.map(({ row }) => `<li>${linkTo(row)}</li>`);
    if (documents > best.length) links.push(`<li>and ${documents - best.length} more</li>`);
    const star = group.watched === undefined ? "" : ' class="watched"';
    return `<details><summary title="${label(group.id)}: ${counted(mentions, "mention")}">` +
      `<bdi${star}>${label(group.link?.name ?? group.name)}</bdi>` +
      `<small>in ${documents.toLocaleString("en")}</small></summary><ol>${
        links.join("")
      }</ol></details>`;
  });
  return items.length === 0 ? "" : `<section><h3>${heading}</h3>${items.join("\n")}</section>\n`;
}

function linkTo({ anchor, title }: Row): string {
  return `<a href="#${anchor}"><bdi>${label(title)}</bdi></a>`;
}

/** The first line that a reader would see, which is the headline if there is one. */
function titleOf({ docId, messages }: RenderedDocument): string {
  const text = messages[0]?.text ?? "";
  const line = /\S.*/.exec(textReader(text)(0, text.length))?.[0] ?? docId;
  const cut = line.length > TITLE_LENGTH ? `${line.slice(0, TITLE_LENGTH)}…` : line;
  // Also a copy, where a slice would keep the whole text in memory.
  return Array.from(cut.toWellFormed()).join("");
}
