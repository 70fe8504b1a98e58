import { decodeHTML } from "../deps/entities.ts";
import { BLOCK, CONTINUED, SEAM, shapeOf, UNSEEN } from "./characters.ts";
import { repairCharacters } from "./feed/repair.ts";
import { wordSet } from "../lang/word_set.ts";

const INLINE_ELEMENTS = wordSet(`a abbr acronym b bdi bdo big cite code data del dfn em font i img
  ins kbd mark nobr q s samp small span strike strong sub sup time tt u var wbr`);
const BLOCK_ELEMENTS = wordSet(`article audio blockquote body br button dd details div dl dt form h1
  h2 h3 h4 h5 h6 head hr html iframe input li link meta ol option p pre script section select style
  table td th title tr ul video`);

// Feeds often escape a reference twice. Browsers forgive a few old ones their semicolon.
const REFERENCE =
  /&(?:amp;)?(?:(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z]\w{1,31});|nbsp|(?:amp|quot)\b)/g;
const REFERENCE_HERE = new RegExp(REFERENCE, "y");
const TAG = /<(\/?)([a-z][\w:-]{0,63})(\s[^<>"']*(?:(?:"[^"]*"|'[^']*')[^<>"']*){0,256}|\/)?>/iy;
const DECLARATION = /<!\[CDATA\[|\]\]>|<(?:!doctype|\?xml)[^<>]*>/iy;
/** A tag, or half of a Markdown pair whose other half lies outside the name. */
const MARKUP_IN_NAME =
  /<[/!a-z][^<>]*>|\]\([^\s()]*\)|\[\/[a-z]+\]|(?<= )\[(?:[biu]\]|(?![^[\]]*\](?!\()))|(?<=\w)[*_]{1,3}(?= )|(?<= )[*_]{1,3}(?=\w)/gi;
const LINE_BREAKS = new RegExp(`\\n[\\n ${UNSEEN}]*`, "g");
const VALUED_ATTRIBUTE = /^(?:\s+[\w:@.-]+){1,16}\s*=/;

/** Replaces HTML character references, such as `&eacute;`, by what they stand for. */
export function decodeReferences(text: string): string {
  return text.includes("&") ? text.replace(REFERENCE, decodeReference) : text;
}

/** A short stretch of text, such as a name, without its mojibake and the markup inside it. */
export function withoutMarkup(text: string): string {
  return decodeReferences(
    repairCharacters(text).replace(/<br\b[^<>]*>/gi, " ").replace(MARKUP_IN_NAME, ""),
  );
}

function decodeReference(reference: string): string {
  const inner = reference.replace(/^&amp;(?=.)/, "&");
  const decoded = decodeHTML(inner);
  // The decoder would read the unknown `&notation;` as `¬ation;`.
  return decoded.length <= 2 ? decoded : reference;
}

/** Overwrites HTML with the signs of what a reader would see. The shape keeps its length. */
export function shapeMarkup(source: string): string {
  const shape = isLaidOutByTags(source) ? source.replace(LINE_BREAKS, softened) : source;
  const opening = /[<&]|\]\]>/g;
  let reader: MarkupReader | undefined;
  let result = "";
  for (let found; (found = opening.exec(shape));) {
    const markup = (reader ??= new MarkupReader(shape)).read(found.index);
    if (!markup) continue;
    const padding = markup.sign === UNSEEN ? UNSEEN : CONTINUED;
    result += shape.slice(result.length, found.index) +
      markup.sign.padEnd(markup.end - found.index, padding);
    opening.lastIndex = markup.end;
  }
  return result + shape.slice(result.length);
}

/** Where tags make the paragraphs, a single line break in the source is only a space. */
function isLaidOutByTags(shape: string): boolean {
  return /<\/?(?:p|li|div)>/i.test(shape) && !/<pre\b/i.test(shape);
}

function softened(lineBreaks: string): string {
  return lineBreaks.includes("\n", 1) ? lineBreaks : lineBreaks.replace("\n", " ");
}

interface Markup {
  end: number;
  sign: string;
}

class MarkupReader {
  readonly #shape: string;
  /** Closers that the rest of the text lacks. Looking again would take quadratic time. */
  readonly #missing = new Set<string>();
  #closedElements?: Set<string>;

  constructor(shape: string) {
    this.#shape = shape;
  }

  /** The markup that starts at `at`. What is doubtful or never closed stays text. */
  read(at: number): Markup | undefined {
    if (this.#shape[at] === "&") return this.#reference(at);
    if (this.#shape.startsWith("<!--", at)) {
      const end = this.#after("-->", at + 2);
      return end ? { end, sign: SEAM } : undefined;
    }
    const declaration = this.#match(DECLARATION, at);
    return declaration ? { end: at + declaration[0].length, sign: SEAM } : this.#tag(at);
  }

  #reference(at: number): Markup | undefined {
    const reference = this.#match(REFERENCE_HERE, at)?.[0];
    if (!reference) return;
    const decoded = decodeReference(reference);
    if (decoded === reference) return;
    const sign = /^\p{M}/u.test(decoded) ? CONTINUED : shapeOf(decoded);
    return { end: at + reference.length, sign };
  }

  #tag(at: number): Markup | undefined {
    const match = this.#match(TAG, at);
    if (!match) return;
    const [tag, slash, spelling, attributes = ""] = match;
    if (!slash && !this.#opensElement(spelling, attributes)) return;
    const name = spelling.toLowerCase();
    const end = at + tag.length;
    if (!slash && (name === "script" || name === "style") && !attributes.endsWith("/")) {
      return { end: this.#after(`</${name}\\s*>`, end) ?? end, sign: BLOCK };
    }
    return { end, sign: name === "br" ? "\n" : INLINE_ELEMENTS.has(name) ? SEAM : BLOCK };
  }

  /** Tells `<p>` and `<Story id=1>` from `<Lisbon>` and `<Mara Okafor>`. */
  #opensElement(spelling: string, attributes: string): boolean {
    if (VALUED_ATTRIBUTE.test(attributes) || attributes.trim() === "/") return true;
    const name = spelling.toLowerCase();
    if (INLINE_ELEMENTS.has(name) || BLOCK_ELEMENTS.has(name)) {
      return /^[\sa-z/-]*$/.test(attributes);
    }
    this.#closedElements ??= new Set(this.#shape.match(/(?<=<\/)[\w:-]+/g));
    return attributes.trim() === "" && this.#closedElements.has(spelling);
  }

  #after(closer: string, from: number): number | undefined {
    if (this.#missing.has(closer)) return;
    const match = this.#match(new RegExp(closer, "gi"), from);
    if (match) return match.index + match[0].length;
    this.#missing.add(closer);
  }

  #match(pattern: RegExp, at: number): RegExpExecArray | null {
    pattern.lastIndex = at;
    return pattern.exec(this.#shape);
  }
}
