import type { MentionGroup } from "../document/group.ts";
import type { Byline } from "./byline.ts";
import { isName } from "./categories.ts";
import { percent, piecesOf, type RenderedDocument } from "./document.ts";
import { label, prose } from "./html_escape.ts";
import { linkClass, type Marks, type Scope } from "./html_marks.ts";
import { isHeadline } from "./html_text.ts";
import { counted, describe, nameOfCode, referencesOf, whyUntagged } from "./wording.ts";

/** Groups past this many are folded away. */
const LISTED_GROUPS = 12;
const PARAGRAPH = '<p dir="auto">';
const HEADLINE = '<p dir="auto" class="headline">';

/** A document's heading, its text with the entities marked, and its groups. */
export function articleContent(
  id: string,
  document: RenderedDocument,
  byline: Byline,
  marks: Marks,
): string {
  const { docId, messages, language } = document;
  const groups = document.groups.toSorted((a, b) => prominence(b) - prominence(a));
  const scope: Scope = {
    id,
    texts: new Map(messages.map(({ seq, text }) => [seq, text])),
    groups,
    ranks: new Map(groups.flatMap(({ mentions }, rank) => mentions.map((i) => [i, rank]))),
  };
  const passages = piecesOf(document).map((pieces, i) =>
    (isHeadline(messages[i]) ? HEADLINE : PARAGRAPH) +
    pieces.map((piece) =>
      piece.entity ? marks.mention(piece.entity, piece.index, scope) : paragraphs(piece.text)
    ).join("") + "</p>"
  );
  return `<h2><bdi>${label(docId)}</bdi> <small>${factsOf(document, byline)}</small></h2>
<div class="text"${language ? ` lang="${label(language)}"` : ""}>${passages.join("")}</div>
${groupList(scope, marks)}`;
}

function factsOf(document: RenderedDocument, { source, url, published }: Byline): string {
  const { part, entities, language, skipped } = document;
  const refined = entities.filter((entity) => entity.stage === "refined").length;
  const name = source && `<bdi>${label(source)}</bdi>`;
  return [
    url ? `<a href="${label(url)}" rel="noreferrer">${name}</a>` : name,
    published && `<time datetime="${published}">${dateText(published)}</time>`,
    language && !skipped && label(nameOfCode("language", language)),
    part && `part ${part}`,
    skipped
      ? `<strong>${label(whyUntagged(language))}</strong>`
      : counted(entities.length, "entity", "entities"),
    refined && `${refined} refined`,
  ].filter(Boolean).join(" · ");
}

/** As the event has it, since a page with no script cannot know its reader's zone. */
function dateText(published: string): string {
  const [day, clock] = published.split("T");
  return clock ? `${day} ${clock.slice(0, 5)}${clock.endsWith("Z") ? " UTC" : ""}` : day;
}

function groupList({ id, groups }: Scope, marks: Marks): string {
  if (groups.length === 0) return "";
  const items = groups.map(({ name, type, count, first, salience, watched, link, via }, rank) => {
    const star = watched === undefined ? "" : ' class="watched"';
    const about = link?.description && !via ? `<i>${label(describe(link))}</i>` : "";
    const [more] = link ? referencesOf(link) : [];
    const outward = more
      ? `<a class="out" href="${label(more.url)}" rel="noreferrer" ` +
        `title="${label(link!.name)} on ${more.site}">↗</a>`
      : "";
    return `<li><a href="#${id}-${first}" class="${linkClass(rank)}">${marks.chip(type)}` +
      `<bdi${star} style="--salience:${percent(salience)}">${label(name)}</bdi>` +
      `<small>${count}</small>${about}</a>${outward}</li>`;
  });
  const rest = items.splice(LISTED_GROUPS);
  const folded = rest.length > 0
    ? `<details><summary>${rest.length} more</summary><ul>${rest.join("")}</ul></details>`
    : "";
  return `<aside><ul>${items.join("")}</ul>${folded}</aside>`;
}

function prominence(group: MentionGroup): number {
  return group.salience + (group.watched === undefined ? 0 : 2) - (isName(group) ? 0 : 2);
}

function paragraphs(text: string): string {
  return prose(text).replace(/\n\s*\n/g, `</p>\n${PARAGRAPH}`);
}
