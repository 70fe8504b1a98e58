import { Buffer, isUtf8 } from "node:buffer";
import { decodeHTMLStrict } from "../../deps/entities.ts";
import type { Parser } from "../../deps/htmlparser2.ts";
import { MAX_ELEMENT_DEPTH } from "../limits.ts";
import type { Item } from "./items.ts";
import { type Scope, scopeWith, usualName } from "./namespaces.ts";

/** The item itself, or one of its fields. */
export interface Element {
  /** With its usual prefix. An author's name is `author/name`. */
  name: string;
  attributes: Record<string, string>;
  /** Decoded, except that markup which is not escaped stands as it was written. */
  text: string;
}

/** These only gather fields. */
const WRAPPERS = new Set(["media:group", "media:content", "author"]);

interface OpenElement extends Element {
  scope: Scope;
  /** Where its content starts. */
  start: number;
  /** Whether its children are fields, rather than markup in its text. */
  holdsFields: boolean;
  hasChildren?: true;
}

/** Parses an item into its fields, in order, with itself last. Throws if one of them is broken. */
export function parseItem({ raw, scope }: Item, XmlParser: typeof Parser): Element[] {
  const elements: Element[] = [];
  const stack: OpenElement[] = [];
  let inCdata = false;
  const parser: Parser = new XmlParser({
    onopentag(spelling, attributes) {
      const parent = stack.at(-1);
      if (parent) parent.hasChildren = true;
      const inner = scopeWith(parent?.scope ?? scope, Object.entries(attributes));
      const name = (parent?.name === "author" ? "author/" : "") + usualName(spelling, inner);
      const holdsFields = !parent || (parent.holdsFields && WRAPPERS.has(name));
      for (const key in attributes) attributes[key] = decodeHTMLStrict(attributes[key]);
      const start = parser.endIndex + 1;
      stack.push({ name, attributes, text: "", scope: inner, start, holdsFields });
      if (stack.length > MAX_ELEMENT_DEPTH) {
        throw new Error(`elements are nested more than ${MAX_ELEMENT_DEPTH} deep`);
      }
    },
    oncdatastart: () => inCdata = true,
    oncdataend: () => inCdata = false,
    ontext(text) {
      if (stack.length > 0) stack.at(-1)!.text += inCdata ? text : decodeHTMLStrict(text);
    },
    onclosetag(spelling, isImplied) {
      const element = stack.pop();
      if (!element || stack.at(-1)?.holdsFields === false) return;
      const { name, attributes, start, holdsFields, hasChildren } = element;
      if (isImplied && raw[start - 2] !== "/") throw new Error(`<${spelling}> is not closed`);
      const text = !hasChildren
        ? unpacked(element)
        : holdsFields
        ? ""
        : raw.slice(start, raw.lastIndexOf("</", parser.endIndex));
      elements.push({ name, attributes, text: text.trim() });
    },
  }, { xmlMode: true, lowerCaseTags: true, lowerCaseAttributeNames: true, decodeEntities: false });
  parser.end(raw);
  return elements;
}

/** Atom has base64 for any media type but text and XML (RFC 4287, 4.1.3.3). A picture is no text. */
function unpacked({ text, attributes: { mode, type = "" } }: Element): string {
  if (/^(?:image|audio|video)\/|\/pdf$/i.test(type)) return "";
  const isPacked = mode ? mode === "base64" : /^(?!text\/).*\/(?!.*xml\b)/i.test(type.slice(0, 99));
  if (!isPacked || /[^\w\s+/=]/.test(text)) return text;
  const bytes = Buffer.from(text, "base64");
  return isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : "";
}
