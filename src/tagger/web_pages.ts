// Of a whole web page only the article is read. Its event still has the page, and offsets into that.
import type { DocumentInput, Passage, Span, TaggedDocument } from "../document/document.ts";
import type { Stretch } from "./page_article.ts";

const PAGE_START =
  /^(?:\s|<\?xml[^>]*>|<!--(?:(?!-->)[^])*-->)*<(?:!doctype\s+html|html|head)[\s>]/i;
const BETWEEN_STRETCHES = "\n\n";

type Analyse<Result> = (documents: readonly DocumentInput[]) => Promise<Result[]>;

/** Runs `analyse` with each page's article in the page's place, and corrects what it `found`. */
export function analyseArticles<Result extends object>(
  documents: readonly DocumentInput[],
  analyse: Analyse<Result>,
): Promise<Result[]> {
  const hasPage = documents.some((each) =>
    each.passages.some(isPage) || each.earlier?.some(isPage)
  );
  return hasPage ? analysePages(documents, analyse) : analyse(documents);
}

function isPage({ text, tokens }: Passage): boolean {
  return !tokens && PAGE_START.test(text.slice(0, 4096));
}

async function analysePages<Result extends { found?: TaggedDocument }>(
  documents: readonly DocumentInput[],
  analyse: Analyse<Result>,
): Promise<Result[]> {
  const { findArticle } = await import("./page_article.ts");
  const articles: DocumentInput[] = [];
  /** For each document, by `seq`. */
  const ways = documents.map(() => new Map<number, (offset: number) => number>());
  for (const [i, document] of documents.entries()) {
    const [passages, earlier] = [[...document.passages], [...document.earlier ?? []]];
    for (const list of [passages, earlier]) {
      for (const [j, passage] of list.entries()) {
        if (!isPage(passage)) continue;
        const stretches = await findArticle(passage.text);
        const texts = stretches.map(({ start, end }) => passage.text.slice(start, end));
        list[j] = { ...passage, text: texts.join(BETWEEN_STRETCHES) };
        ways[i].set(passage.seq, wayBack(stretches));
      }
    }
    articles.push({ ...document, passages, earlier });
  }
  return (await analyse(articles)).map((result, i) => {
    const { found } = result;
    if (!found) return result;
    const inPage = <T extends Span>(span: T): T => {
      const at = ways[i].get(span.seq);
      return at ? { ...span, start: at(span.start), end: at(span.end) } : span;
    };
    const entities = found.entities.map((entity) => ({
      ...inPage(entity),
      ...entity.evidence && { evidence: entity.evidence.map(inPage) },
    }));
    return { ...result, found: { ...found, entities } };
  });
}

/** From an offset in the joined stretches to its place in the page. */
function wayBack(stretches: Stretch[]): (offset: number) => number {
  let length = 0;
  const starts = stretches.map(({ start, end }) => {
    const at = length;
    length += end - start + BETWEEN_STRETCHES.length;
    return at;
  });
  return (offset) => {
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return stretches[low].start + offset - starts[low];
  };
}
