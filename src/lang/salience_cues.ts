/**
 * The words beside a name that show its part in a story. Each pattern is sticky, and is tried where
 * a mention starts (`…Before`) or where it ends (`…After`).
 */
export interface SalienceCues {
  /** Any organisation here is only where the news comes from: `, Acme reported.` */
  sourceBefore: RegExp;
  sourceAfter: RegExp;
  /** The same, if it is a news outlet or a platform: `told Reuters`, but not `told Acme to stop`. */
  outletBefore: RegExp;
  outletAfter: RegExp;
  /** Words that make a name an outlet's, in lower case and without accents. */
  outletWords: ReadonlySet<string>;
  /** It is called a company: `carmaker Acme`, `Acme, a retailer`. */
  companyBefore: RegExp;
  companyAfter: RegExp;
  /** It only describes someone or somewhere: `a former head of Acme`, `Acme analyst Ana Lund`. */
  asideBefore: RegExp;
  asideAfter?: RegExp;
}

/** Matches where one of these patterns, which begin at the start of a word, has just ended. */
export function before(...patterns: RegExp[]): RegExp {
  return new RegExp(`(?<=(?<!\\p{L})(?:${either(patterns)}))`, "iuy");
}

/** Matches where one of these patterns begins, and it ends at the end of a word. */
export function after(...patterns: RegExp[]): RegExp {
  return new RegExp(`(?:${either(patterns)})(?!(?<=\\p{L})\\p{L})`, "iuy");
}

const either = (patterns: RegExp[]): string => patterns.map(({ source }) => source).join("|");
