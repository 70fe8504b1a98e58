import { Random } from "../random.ts";
import { languageOf } from "../text/language.ts";
import { inChunks, type LabelledDocument } from "./corpus.ts";

/** A fifth is held out, up to this many documents. */
const SHARE = 0.2, MAX_HELD = 200;
/** Fewer documents than this are first cut into pieces. */
const MIN_DOCUMENTS = 10;

/** Splits off a dev set. It is the same for the same text, and has its share of the entities. */
export function holdOut(text: LabelledDocument[]): Record<"train" | "dev", LabelledDocument[]> {
  const size = Math.ceil(text.flat().length / MIN_DOCUMENTS);
  const pieces = text.length < MIN_DOCUMENTS ? text.flatMap((each) => inChunks(each, size)) : text;
  const hasEntity = (document: LabelledDocument) =>
    document.some(({ mentions }) => mentions.length > 0);
  const held = new Set<LabelledDocument>(), share = Math.min(SHARE, MAX_HELD / pieces.length);
  for (const kind of Map.groupBy(new Random(1).shuffle([...pieces]), hasEntity).values()) {
    const count = Math.min(kind.length - 1, Math.ceil(kind.length * share));
    for (const document of kind.slice(0, count)) held.add(document);
  }
  return { train: pieces.filter((each) => !held.has(each)), dev: [...held] };
}

/** A base's `languages`, and any other that a tenth of the documents are in. */
export async function withLanguagesOf(
  text: LabelledDocument[],
  languages: string[],
): Promise<string[]> {
  const found: string[] = [];
  for (const document of text) {
    const code = await languageOf([{ text: document.flatMap(({ forms }) => forms).join(" ") }]);
    if (code) found.push(code);
  }
  const common = [...Map.groupBy(found, String)].filter(([, { length }]) =>
    length >= text.length / 10
  );
  return [...new Set([...languages, ...common.map(([code]) => code)])];
}
