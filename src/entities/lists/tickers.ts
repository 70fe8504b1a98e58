// Tickers, as lists and articles write them.

import { listed } from "../../names/vocabulary.ts";
import type { Doc } from "../doc.ts";

const SYMBOL = "[A-Z][A-Z\\d]{0,9}(?:[.-][AB])?|\\d{4,6}";
const EXCHANGES = listed(`NYSE NASDAQ Nasdaq AMEX OTC OTCQB OTCQX OTCMKTS NasdaqGS NasdaqGM NasdaqCM
  LSE LON AIM TSX TSXV CSE ASX NZX JSE HKEX SEHK HKG TSE TYO NSE BSE SGX KRX SIX XETRA ETR FRA AMS BIT
  BME Euronext`).join("|");

const MARK_BEFORE = new RegExp(`(?<=(?:^|\\W)\\$|\\b(?:${EXCHANGES}) ?: ?)`, "y");
const SYMBOL_AFTER = new RegExp(`(?: [A-Z]\\w+)? ?: ?(?:${SYMBOL})\\s*[),;]`, "y");
const OPENING_BEFORE = /(?<=[(;,] ?)/y;
const MARKED = new RegExp(`^(?:\\$|(?:${EXCHANGES}) ?: ?)`);
const IS_SYMBOL = new RegExp(`^(?:${SYMBOL})$`);

/** `TSLA` for `NASDAQ:TSLA`, `$tsla`, `TSLA.O` or `TSLA US Equity`, and `BRK-B` for `BRK.B`. */
export function symbolOf(ticker: string): string {
  return ticker.trim().toUpperCase().replace(/^.*:\s*|^\$/, "").replace(/[./](?=[AB]\b)/, "-")
    .replace(/[. ].*/, "");
}

/** The symbol, if the text from `start` to `end` is one after a `$` or an exchange's name. */
export function markedSymbol(text: string, start: number, end: number): string | undefined {
  const written = text.slice(start, end), symbol = written.replace(MARKED, "");
  if (!IS_SYMBOL.test(symbol)) return undefined;
  MARK_BEFORE.lastIndex = start;
  if (symbol === written && !MARK_BEFORE.test(text)) return undefined;
  // `$5000` and `$US5` are amounts.
  const isAmount = /\d/.test(symbol) && (text[start] === "$" || text[start - 1] === "$");
  return isAmount ? undefined : symbolOf(symbol);
}

/** Whether an entity is only the label of a ticker, as in `(Nasdaq: ZORB)`. */
export function isExchangeLabel({ entities, texts }: Doc, index: number): boolean {
  [OPENING_BEFORE.lastIndex, SYMBOL_AFTER.lastIndex] = [entities[index].start, entities[index].end];
  return OPENING_BEFORE.test(texts[index]) && SYMBOL_AFTER.test(texts[index]);
}
