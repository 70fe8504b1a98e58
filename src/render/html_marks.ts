import type { Entity, Evidence } from "../document/document.ts";
import type { MentionGroup } from "../document/group.ts";
import { isName } from "./categories.ts";
import { DOUBTFUL_BELOW, percent } from "./document.ts";
import { Palette } from "./html_colours.ts";
import { label, prose } from "./html_escape.ts";
import { LINKED_GROUPS } from "./html_style.ts";
import { describe, type Identity, referencesOf } from "./wording.ts";

const SOURCES = { names: "your list of names", watchlist: "your watchlist", rule: "a rule" };

/** Code units of text shown on each side of an occurrence that the memory read. */
const CONTEXT = 32;

/** What an entity's markup needs to know of its document. */
export interface Scope {
  id: string;
  texts: Map<number, string>;
  /** The watched first, then the most salient, and dates and amounts last. */
  groups: MentionGroup[];
  /** Places in `groups`, by entity. */
  ranks: Map<number, number>;
}

/** Writes entities, their cards and their types, with one colour for a type in all documents. */
export class Marks {
  readonly #palette = new Palette();

  /**
   * The card is a popover, which the browser itself closes on Escape or on a click elsewhere. A
   * button cannot break across lines, so it is unseen, and the name is its label.
   */
  mention(entity: Entity, index: number, scope: Scope): string {
    const { text, type, confidence, stage, draftType } = entity;
    const rank = scope.ranks.get(index);
    const group = rank === undefined ? undefined : scope.groups[rank];
    const doubtful = confidence < DOUBTFUL_BELOW;
    const classes = [
      doubtful && "doubtful",
      stage === "refined" && "refined",
      group?.watched !== undefined && "watched",
      linkClass(rank),
    ];
    // The tag is an attribute, so that copying the text copies only the text.
    const tag = (draftType ? `${typeName(draftType)} → ` : "") + type +
      (doubtful ? ` ${percent(confidence)}` : "");
    const id = `${scope.id}-${index}`;
    return `<mark id="${id}" class="${classes.filter(Boolean).join(" ")}" ` +
      `style="${this.#colour(type)};--sure:${percent(confidence)}">` +
      `<label><span data-label="${label(tag)}">${prose(text)}</span>` +
      `<button popovertarget="${id}c"></button></label>` +
      `<span id="${id}c" class="card" popover dir="ltr">${this.#card(entity, group, scope)}` +
      `<button popovertarget="${id}c" class="close" aria-label="Close"></button></span></mark>`;
  }

  chip(type: string): string {
    return type === "O"
      ? `<span class="chip none">${typeName(type)}</span>`
      : `<span class="chip" style="${this.#colour(type)}">${label(type)}</span>`;
  }

  #card(entity: Entity, group: MentionGroup | undefined, scope: Scope): string {
    const { type, confidence, uncertainty, stage, draftType = type, evidence = [] } = entity;
    const mentions = group && group.count > 1 ? `<small>${group.count} mentions</small>` : "";
    const rows = [
      `<span class="title"><b>${label(group?.name ?? entity.text)}</b>` +
      `${this.chip(type)}${mentions}</span>`,
      ...group && isName(group) ? groupRows(group) : [],
    ];
    if (entity.source) {
      rows.push(row("Source", SOURCES[entity.source]));
    } else {
      rows.push(
        row("Confidence", `<span class="meter"></span>${percent(confidence)}`),
        row("Uncertainty", `${uncertainty.toFixed(2)} nats`),
      );
    }
    if (stage === "refined") {
      const outcome = draftType === type ? "then refined" : `refined to ${this.chip(type)}`;
      rows.push(row("Draft", `${this.chip(draftType)} ${outcome}`));
    }
    if (evidence.length > 0) {
      rows.push(
        `<span class="heading">What the memory read</span>`,
        evidence.map((occurrence) => this.#evidence(occurrence, scope)).join(""),
      );
    }
    return rows.join("");
  }

  #evidence({ seq, start, end, draftType, weight }: Evidence, { texts }: Scope): string {
    const text = texts.get(seq);
    const quote = text === undefined ? "In an earlier part" : inContext(text, start, end);
    return `<span class="evidence"><bdi>${quote}</bdi>` +
      `${this.chip(draftType)}<small>${percent(weight)}</small></span>`;
  }

  #colour(type: string): string {
    const { hue, vivid } = this.#palette.colourOf(type);
    return `--hue:${hue};--vivid:${vivid}`;
  }
}

/** The class that a group's mentions share with its line beside the text. */
export function linkClass(rank: number | undefined): string {
  return rank !== undefined && rank < LINKED_GROUPS ? `g${rank}` : "";
}

export function referenceLinks(link: Identity): string {
  return referencesOf(link)
    .map(({ site, url }) => `<a href="${label(url)}" rel="noreferrer">${site}</a>`).join(" ");
}

/** What a card says of the group, whichever mention it belongs to. */
function groupRows({ id, salience, link, via, watched }: MentionGroup): string[] {
  const facts = {
    [via ? "Refers to" : "Is"]: link && label(`${link.name} (${describe(link)})`),
    "Read more": link && referenceLinks(link),
    Id: label(id),
    Salience: salience.toFixed(2),
    Watched: watched && label(watched),
  };
  return Object.entries(facts).map(([name, fact]) => fact ? row(name, fact) : "");
}

function typeName(type: string): string {
  return type === "O" ? "none" : type;
}

function row(name: string, value: string): string {
  return `<span class="row"><small>${name}</small><span>${value}</span></span>`;
}

/** The occurrence in bold, between whole words of its own paragraph. */
function inContext(text: string, start: number, end: number): string {
  const before = text.slice(Math.max(0, start - CONTEXT), start).split(/\n\s*\n/).at(-1)!;
  const after = text.slice(end, end + CONTEXT).split(/\n\s*\n/)[0];
  const opening = before.length < CONTEXT ? before : before.replace(/^\S*\s?/, "…");
  const closing = after.length < CONTEXT ? after : after.replace(/\s?\S*$/, "…");
  return `${prose(opening)}<b>${prose(text.slice(start, end))}</b>${prose(closing)}`;
}
