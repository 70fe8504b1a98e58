// Markdown's signs, and those of forums' BBCode. What is never closed stays text.
import { BLOCK } from "../characters.ts";
import { type Edit, editsOf, type Repair } from "./edits.ts";

const TARGET = String.raw`\([^\s()[\]]*(?:\([^\s()]*\)[^\s()[\]]*){0,8}(?: +"[^"\n]*")?\)`;
/** An image is dropped with its description, as `<img alt>` is. */
const IMAGE = new RegExp(String.raw`!\[[^[\]\n]*\]${TARGET}`, "g");
const LINK = new RegExp(String.raw`\[([^[\]]*)\]${TARGET}`, "g");

export const images: Repair = { hint: /!\[/, edits: (text) => editsOf(text, IMAGE, () => " ") };

export const links: Repair = {
  hint: /\]\(/,
  edits: (text) =>
    Array.from(text.matchAll(LINK)).flatMap(({ 0: link, 1: label, index: start }) => {
      const end = start + link.length;
      const touchesWord = /[\p{L}\p{N}[]/u.test(text[end] ?? "");
      return [
        { start, end: start + 1, text: /[\p{L}\p{N}]/u.test(text[start - 1] ?? "") ? " " : "" },
        { start: start + 1 + label.length, end, text: touchesWord ? " " : "" },
      ];
    }),
};

const FORUM_TAG =
  /\[\/?(?:([bius]|url|color|size|font)|quote|list|center|code|caption)(?:(?:=| \w+=)[^[\]\n]*)?\]/gi;

export const forumTags: Repair = {
  hint: /\[\/(?:[bius]|url|color|size|font|quote|list|center|code|caption)\]/i,
  edits: (text) => editsOf(text, FORUM_TAG, ([, inline]) => inline ? "" : BLOCK),
};

/** A heading's marks and its text; a line that only defines a link or fences code; a quote's marks. */
const LINE_MARKS =
  /^(?:( {0,3}#{1,6} )(.*)|( {0,3}(?:\[[^[\]\n]+\]: +[^\s/]*\/\S*(?: +".*")?|(?:```|~~~)\w*)$)|(?:> ?){1,16}(?=\s|$))/gm;

export const lineMarks: Repair = {
  hint: /[#>`~\]]/,
  edits: (text) =>
    Array.from(text.matchAll(LINE_MARKS)).flatMap(({ 0: all, 1: marks, 3: line, index: start }) => {
      const end = start + all.length;
      if (!marks) return [{ start, end, text: line ? BLOCK : "" }];
      const opening = { start, end: start + marks.length, text: BLOCK };
      return end < text.length ? [opening, { start: end, end: end + 1, text: BLOCK }] : [opening];
    }),
};

const DELIMITER = /\\[*_`#[\]]|\*+|_+|~~|`+|\n[ \r]*\n/g;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

/** Pairs of `*`, `_`, `~~` or backticks in one paragraph. None opens or closes inside a word. */
export const emphasis: Repair = {
  hint: /[*_`]|~~|\\[#[]/,
  edits(text) {
    const edits: Edit[] = [];
    const open = new Map<string, Edit>();
    for (const { 0: marks, index: start } of text.matchAll(DELIMITER)) {
      const edit = { start, end: start + marks.length, text: "" };
      const [before, after] = [text[start - 1] ?? " ", text[edit.end] ?? " "];
      if (marks[0] === "\n") open.clear();
      else if (marks[0] === "\\") edits.push({ start, end: start + 1, text: "" });
      else if (marks.length > 3 || marks === "``") continue;
      else if (open.has(marks) && /\S/.test(before) && !WORD_CHARACTER.test(after)) {
        edits.push(open.get(marks)!, edit);
        open.delete(marks);
      } else if (/\S/.test(after) && !WORD_CHARACTER.test(before)) open.set(marks, edit);
    }
    return edits.sort((a, b) => a.start - b.start);
  },
};
