// Where the article stands in a whole web page. Mozilla's Readability finds it, but gives new HTML
// with no offsets, so each piece of the page's text goes to it in a numbered element.
import { decodeHTML } from "../deps/entities.ts";
import { importHtmlparser2 } from "../deps/htmlparser2.ts";
import { type Element, emptyDocument, importReadability } from "../deps/readability.ts";
import { TooLargeError } from "../document/document.ts";

export interface Stretch {
  start: number;
  end: number;
}

const PAGE_LIMITS = { elements: 50_000, depth: 2000 } as const;
/** Readability's cost for an element grows with its depth, so deeper ones are left out of the DOM. */
const MAX_DOM_DEPTH = 48;
/** Readability starts again, less strictly, if it finds fewer characters. Briefs are that short. */
const MIN_ARTICLE_LENGTH = 140;
/** What is in these is no part of an article, and Readability would keep it on a short page. */
const UNREAD = new Set(["nav", "aside", "footer", "title", "script", "style", "svg", "template"]);
const ATTRIBUTES = ["class", "id", "role", "hidden", "aria-hidden", "style", "href", "itemprop"];

/** The headline and the text of a page's article, in order, with the markup between their words. */
export async function findArticle(html: string): Promise<Stretch[]> {
  const { document, pieces, title } = await parsePage(html);
  const numbersIn = (element: Element) =>
    element.querySelectorAll("[data-piece]").map((span) => Number(span.getAttribute("data-piece")));
  // Readability takes the page apart, and drops the headline and often the standfirst.
  const { body } = document;
  const headings = body.querySelectorAll("h1, h2").map((heading) => ({
    isTop: heading.localName === "h1",
    text: heading.textContent.replace(/\s+/g, " ").trim(),
    numbers: numbersIn(heading),
  }));
  const articles = body.querySelectorAll("article").map((article) => ({
    numbers: numbersIn(article),
    header: article.querySelectorAll("header").slice(0, 1).flatMap(numbersIn),
  }));

  const { Readability } = await importReadability();
  const found = new Readability<number[]>(document, {
    charThreshold: Math.min(MIN_ARTICLE_LENGTH, body.textContent.length / 4),
    serializer: numbersIn,
  }).parse();
  const text = found?.content ?? [];
  const middle = text[text.length >> 1];
  const header = articles.findLast(({ numbers }) => numbers.includes(middle))?.header ?? [];
  const headline = (
    headings.find(({ text }) => text === found?.title) ??
      headings.findLast(({ isTop, numbers }) => isTop && !(numbers[0] > middle))
  )?.numbers ?? title;

  const stretches: Stretch[] = [];
  let last = NaN;
  for (const number of [...new Set([headline, header, text].flat())].sort((a, b) => a - b)) {
    if (number === last + 1 && last !== headline.at(-1)) stretches.at(-1)!.end = pieces[number].end;
    else stretches.push({ ...pieces[number] });
    last = number;
  }
  return stretches;
}

/** `pieces` are the page's texts that are not blank, and `title` the numbers of its title's. */
async function parsePage(html: string) {
  const [{ Parser }, document] = await Promise.all([importHtmlparser2(), emptyDocument()]);
  const pieces: Stretch[] = [];
  const title: number[] = [];
  /** For each open element, what takes its children: nothing, within one that is unread. */
  const stack: { name: string; parent?: Element }[] = [{ name: "", parent: document.body }];
  let count = 0;
  const add = (name: string, parent: Element): Element => {
    if (++count > PAGE_LIMITS.elements) throw tooLarge(`over ${PAGE_LIMITS.elements} elements`);
    const element = document.createElement(name);
    parent.append(element);
    return element;
  };
  const parser = new Parser({
    onopentag(name, attributes) {
      if (stack.length > PAGE_LIMITS.depth) throw tooLarge(`elements ${PAGE_LIMITS.depth} deep`);
      let parent = UNREAD.has(name) ? undefined : stack.at(-1)!.parent;
      if (parent && stack.length < MAX_DOM_DEPTH && !/^(?:html|head|body)$/.test(name)) {
        parent = add(name, parent);
        for (const key of ATTRIBUTES) {
          if (key in attributes) parent.setAttribute(key, attributes[key]);
        }
      }
      stack.push({ name, parent });
    },
    onclosetag: () => stack.length > 1 && stack.pop(),
    ontext(text) {
      const { name, parent } = stack.at(-1)!;
      if (text.trim() === "") return parent?.append(" ");
      const number = pieces.push({ start: parser.startIndex, end: parser.endIndex + 1 }) - 1;
      if (parent) {
        const span = add("span", parent);
        span.setAttribute("data-piece", String(number));
        span.textContent = decodeHTML(text);
      } else if (name === "title" && title.length === 0 && stack.at(-2)!.parent) {
        title.push(number);
        document.title = decodeHTML(text);
      }
    },
  }, { decodeEntities: false });
  parser.end(html);
  return { document, pieces, title };
}

function tooLarge(what: string): TooLargeError {
  return new TooLargeError(`the web page has ${what}; send its article alone`);
}
