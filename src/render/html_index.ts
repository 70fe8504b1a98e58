import type { MentionGroup } from "../document/group.ts";
import { detached } from "../detached.ts";
import { categoryOf } from "./categories.ts";
import type { RenderedDocument } from "./document.ts";
import { label } from "./html_escape.ts";
import { type Marks, referenceLinks } from "./html_marks.ts";
import { textReader } from "./html_text.ts";
import { byStory, type Copy, Stories } from "./stories.ts";
import { copiesText, counted, describe, nameOfCode } from "./wording.ts";

/** Fewer documents are in sight without an index. */
const MIN_INDEXED = 3;
/** The rest of a longer list starts folded. */
const UNFOLDED = { names: 10, stories: 60 };
const TITLE_LENGTH = 90;

const HEADINGS = { people: "People", organisations: "Organisations", places: "Places" };

/** What the index keeps of a document. */
export interface Row {
  /** The id of its element in the page. */
  anchor: string;
  title: string;
  source?: string;
  entities: number;
  copy: Copy<undefined>;
}

/** All the groups that have one id. */
interface Total {
  group: MentionGroup;
  namings: { row: Row; salience: number; count: number }[];
}

/** A name with one row for each of its stories, the most salient first. */
interface Ranked {
  group: MentionGroup;
  rows: Row[];
  mentions: number;
}

/** Gathers a page's totals and its list of stories. */
export class HtmlIndex {
  readonly #rows: Row[] = [];
  readonly #stories = new Stories<undefined>();
  readonly #types = new Map<string, number>();
  readonly #languages = new Map<string, number>();
  readonly #totals = new Map<string, Total>();

  add(document: RenderedDocument, source?: string): Row {
    const { entities, groups, language, fingerprints } = document;
    const row = {
      anchor: `d${this.#rows.length + 1}`,
      title: titleOf(document),
      source,
      entities: entities.length,
      copy: this.#stories.add(undefined, fingerprints),
    };
    this.#rows.push(row);
    for (const { type } of entities) countIn(this.#types, type);
    if (language) countIn(this.#languages, language);
    for (const group of groups) {
      if (!categoryOf(group) && group.watched === undefined) continue;
      const total = this.#totals.get(group.id) ?? { group, namings: [] };
      this.#totals.set(group.id, total);
      if (total.group.via) total.group = group;
      // "Kenya" and "Kenyan" are two groups with one id.
      if (total.namings.at(-1)?.row !== row) total.namings.push({ row, salience: 0, count: 0 });
      const naming = total.namings.at(-1)!;
      naming.salience = Math.max(naming.salience, group.salience);
      naming.count += group.count;
    }
    return row;
  }

  /** Each story's copies, in the order of input. */
  stories(): Row[][] {
    return byStory(this.#rows, ({ copy }) => copy);
  }

  render(stories: Row[][], marks: Marks): string {
    const documents = this.#rows.length;
    if (documents < MIN_INDEXED) return "";
    const tally = (counts: Map<string, number>, name: (key: string) => string) =>
      [...counts].sort(([, a], [, b]) => b - a)
        .map(([key, count]) => `<li>${name(key)} ${count.toLocaleString("en")}</li>`).join("");
    const totals = [...this.#totals.values()].map(ranked)
      .sort((a, b) => b.rows.length - a.rows.length || b.mentions - a.mentions);
    const rankings = Object.entries(HEADINGS).map(([category, heading]) =>
      ranking(heading, totals.filter(({ group }) => categoryOf(group) === category))
    );
    const watched = totals.filter(({ group }) => group.watched !== undefined);
    const items = stories.map((story) => {
      const copies = story.length > 1 && label(copiesText(story.map(({ source }) => source)));
      return `<li><small>${story[0].entities}</small>${linkTo(story[0])}` +
        `${copies ? `<i>${copies}</i>` : ""}</li>`;
    });
    const entities = this.#rows.reduce((sum, { entities }) => sum + entities, 0);
    const folded = stories.length < documents
      ? `${counted(stories.length, "story", "stories")} in `
      : "";
    return `<nav id="index" aria-label="Index">
<h2>${folded}${counted(documents, "document")} <small>${
      counted(entities, "entity", "entities")
    }</small></h2>
<p class="ways"><a href="#d1">Skip the index</a></p>
<ul>${tally(this.#types, (type) => marks.chip(type))}${
      tally(this.#languages, (code) => `<small>${label(nameOfCode("language", code))}</small>`)
    }</ul>
${ranking("Watched", watched)}${rankings.join("")}
<details${stories.length <= UNFOLDED.stories ? " open" : ""}>
<summary>Every story, with its number of entities</summary><ol>${items.join("\n")}</ol>
</details>
</nav>
<a class="to-index" href="#index" tabindex="-1">Index</a>
`;
  }
}

function countIn(counts: Map<string, number>, key: string): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

/** A story counts once, by its first copy that has the name. */
function ranked({ group, namings }: Total): Ranked {
  const firsts = byStory(namings, ({ row }) => row.copy).map(([first]) => first);
  return {
    group,
    rows: firsts.sort((a, b) => b.salience - a.salience).map(({ row }) => row),
    mentions: firsts.reduce((sum, { count }) => sum + count, 0),
  };
}

/** Each name unfolds to who it is, and to all its stories. */
function ranking(heading: string, totals: Ranked[]): string {
  if (totals.length === 0) return "";
  const items = totals.map(({ group: { id, name, link, watched }, rows, mentions }) => {
    const star = watched === undefined ? "" : ' class="watched"';
    const about = link ? `<p>${label(describe(link))} ${referenceLinks(link)}</p>` : "";
    return `<details><summary title="${label(id)}: ${counted(mentions, "mention")}">` +
      `<bdi${star}>${label(link?.name ?? name)}</bdi>` +
      `<small>in ${rows.length.toLocaleString("en")}</small></summary>${about}` +
      `<ol>${rows.map((row) => `<li>${linkTo(row)}</li>`).join("")}</ol></details>\n`;
  });
  const rest = items.splice(UNFOLDED.names);
  const more = rest.length > 0
    ? `<details class="rest"><summary>${rest.length.toLocaleString("en")} more</summary>` +
      `${rest.join("")}</details>`
    : "";
  return `<section><h3>${heading}</h3>${items.join("")}${more}</section>\n`;
}

function linkTo({ anchor, title }: Row): string {
  return `<a href="#${anchor}"><bdi>${label(title)}</bdi></a>`;
}

/** The first line that a reader would see, which is the headline if there is one. */
function titleOf({ docId, messages }: RenderedDocument): string {
  const text = messages[0]?.text ?? "";
  const line = /\S.*/.exec(textReader(text)(0, text.length))?.[0] ?? docId;
  const cut = line.length > TITLE_LENGTH ? `${line.slice(0, TITLE_LENGTH)}…` : line;
  return detached(cut.toWellFormed());
}
