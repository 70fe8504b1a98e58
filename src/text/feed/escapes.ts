// Terminal codes, and what was escaped for JSON or XML once too often.
import { decodeHTML } from "../../deps/entities.ts";
import { editsOf, type Repair } from "./edits.ts";

/** The escape character itself, or as logs spell it. */
const ESCAPE = String.raw`(?:\x1b|\\(?:e|033|x1[bB]|u001[bB])|\^\[|␛)`;
const TERMINAL_CODE = [
  String.raw`${ESCAPE}\[[\d;:?]{0,64}[A-Za-z]`, // colours, and moves of the cursor
  String.raw`\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)`, // links and titles
  String.raw`\x1b\(B`,
].join("|");
const WHOLE_CODES = new RegExp(TERMINAL_CODE, "g");
const WHOLE_OR_BARE_CODES = new RegExp(String.raw`${TERMINAL_CODE}|\[\d[\d;]{0,32}m(?!\])`, "g");
/** Shows that colour codes have lost their escape character, which XML does not allow. */
const BARE_RESET = new RegExp(String.raw`(?<!${ESCAPE})\[(?:00?|39)m(?!\])`);

export const terminalCodes: Repair = {
  // deno-lint-ignore no-control-regex
  hint: /\x1b|\[[\d;]*m/,
  edits: (text) =>
    editsOf(text, BARE_RESET.test(text) ? WHOLE_OR_BARE_CODES : WHOLE_CODES, () => ""),
};

/** `\n` and `\t` count only where no word goes on in lower case, as one does in `C:\news`. */
const BACKSLASHED = /\\{1,2}(?:u([\da-fA-F]{4})|([nrt])(?![a-z])|(["'/]))/g;
const WHITE_SPACE: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

export const backslashes: Repair = {
  hint: /\\/,
  edits: (text) =>
    editsOf(
      text,
      BACKSLASHED,
      ([, code, letter, sign]) =>
        code ? String.fromCharCode(parseInt(code, 16)) : WHITE_SPACE[letter] ?? sign,
    ),
};

/** A real tag is matched only to be passed over: a quote decoded inside it would end a value. */
const TAG_OR_REFERENCE =
  /<[a-zA-Z][^<>]*>|&((?:amp;|#0?38;){0,8})(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z]\w{1,31});/g;
/** What tells escaped markup from an escaped `x<b and y>3`. */
const ESCAPED_TAG =
  /&(?:amp;|#0?38;){0,8}(?:lt|#0?60|#x3c);(?:[/!][a-z[-]|(?:p|br|hr|li) ?\/?(?:&|>)|[a-z]\w{0,15} [\w-]{1,32}=)/i;

/** Decodes character references at any depth, so that escaped tags become tags. */
export const references: Repair = {
  hint: /&[#\w]{2,32};/,
  edits(text) {
    const hasEscapedTags = ESCAPED_TAG.test(text);
    return editsOf(text, TAG_OR_REFERENCE, ([, ampersands, name]) => {
      if (!name) return;
      const decoded = decodeHTML(`&${name};`);
      if (Array.from(decoded).length > 1) return;
      if ("<>".includes(decoded) && !hasEscapedTags) return;
      // This one may stand in a value of an escaped tag. The splitter decodes it if it is text.
      return `"'`.includes(decoded) && ampersands === "amp;" ? undefined : decoded;
    });
  },
};
