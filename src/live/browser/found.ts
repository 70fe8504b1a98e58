/// <reference lib="dom" />
import { byId } from "../../server/browser/dom.ts";

/** Highlights a search's matches in the articles. Ranges can cross marks, and change no element. */
export function showFound(patterns: string[]): void {
  const found = new Highlight();
  const blocks = patterns.length > 0 ? byId("articles").querySelectorAll("h3, p") : [];
  for (const block of blocks) {
    for (const pattern of patterns) {
      for (const { index, 0: match } of block.textContent.matchAll(new RegExp(pattern, "gi"))) {
        const range = new Range();
        range.setStart(...pointAt(block, index));
        range.setEnd(...pointAt(block, index + match.length));
        found.add(range);
      }
    }
  }
  CSS.highlights.set("found", found);
}

/** The text node that has an offset into `block`'s text, and the offset within it. */
function pointAt(block: Element, offset: number): [Node, number] {
  const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
  let node = walker.nextNode() as Text;
  for (; offset > node.length; node = walker.nextNode() as Text) offset -= node.length;
  return [node, offset];
}
