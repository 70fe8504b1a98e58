// Mojibake is text that was decoded in the wrong encoding: "Zürich" as "ZÃ¼rich", "Z√ºrich" or "Z�rich".
import { type Edit, editsOf, type Repair } from "./edits.ts";

const UTF8 = new TextDecoder("utf-8", { ignoreBOM: true });
const UPPER_BYTES = Uint8Array.from({ length: 128 }, (_, i) => 128 + i);

/** How the bytes of UTF-8 look in a single-byte encoding. */
class Misreading {
  readonly #bytes = new Map<string, number>();
  /** One character's bytes. */
  readonly sequence: string;

  /** Where two encodings have the same character, the first counts. */
  constructor(...alphabets: string[]) {
    for (const alphabet of alphabets.toReversed()) {
      UPPER_BYTES.forEach((byte, i) => this.#bytes.set(alphabet[i], byte));
    }
    const range = (from: number, to: number) =>
      `[${alphabets.map((alphabet) => alphabet.slice(from - 128, to - 127)).join("")}]`;
    const next = range(0x80, 0xbf);
    this.sequence = `(?:${range(0xc2, 0xdf)}${next}|${range(0xe0, 0xef)}${next}{2}|${
      range(0xf0, 0xf4)
    }${next}{3})`;
  }

  /** Undefined if the bytes are no character. */
  decode(sequence: string): string | undefined {
    const decoded = UTF8.decode(Uint8Array.from(sequence, (sign) => this.#bytes.get(sign)!));
    return Array.from(decoded).length === 1 ? decoded : undefined;
  }
}

const alphabetOf = (encoding: string): string => new TextDecoder(encoding).decode(UPPER_BYTES);

interface Mojibake {
  alphabets(): string[];
  /** Sticky, and tried at a sequence's start: whether it is mojibake even if it stands alone. */
  likely: RegExp;
  /** Whether two sequences side by side are mojibake too, as in a Greek or Chinese word. */
  trustsRuns: boolean;
}

function misread(hint: RegExp, { alphabets, likely, trustsRuns }: Mojibake): Repair {
  let misreading: Misreading, sequences: RegExp, inRun: RegExp;
  return {
    hint,
    edits(text: string): Edit[] {
      misreading ??= new Misreading(...alphabets());
      const { sequence } = misreading;
      sequences ??= new RegExp(sequence, "g");
      inRun ??= new RegExp(`(?<=${sequence})|${sequence}{2}`, "y");
      return editsOf(text, sequences, ({ 0: found, index }) => {
        likely.lastIndex = inRun.lastIndex = index;
        const isMojibake = likely.test(text) || (trustsRuns && inRun.test(text));
        return isMojibake ? misreading.decode(found) : undefined;
      });
    },
  };
}

/** UTF-8 read as Windows-1252 or Latin-1. */
export const misreadAsWindows = misread(/[Â-ô][\x80-¿ŒœŠšŸŽžƒˆ˜–-›€™]/, {
  alphabets: () => [alphabetOf("windows-1252"), String.fromCharCode(...UPPER_BYTES)],
  // Latin letters, punctuation and emoji; but a word in capitals may really end as "UMEÅ’S" does.
  likely: /(?!(?<=\p{Lu}).[’”»…–—\xa0™®](?!\p{L}{2}))[Â-Å]|È[˜™š›\x98-\x9b]|[Ìâ]|á[º»]|ï[»¿¬¸]|ð/uy,
  trustsRuns: true,
});

/** UTF-8 read as Mac Roman, as spreadsheets on a Mac do. Next to no letter, "√π" is a formula. */
export const misreadAsMac = misread(/[√¬ƒ≈]|‚[ÄÇÑ]/, {
  alphabets: () => [alphabetOf("macintosh")],
  likely: /‚[ÄÇÑ]|¬|(?<=[A-Za-z]|√.)[√ƒ≈]|[√ƒ≈].(?:[A-Za-z]|√)/y,
  trustsRuns: false,
});

/** What stands for a lost letter: the word stays whole, and looks as foreign as it was. */
const SOME_LETTER = "é";

/** Each pattern has no group of its own. */
const DAMAGE: [pattern: string, read: (found: string) => string][] = [
  // The last byte of ” is not in Windows-1252, and that of à is a space that gets tidied away.
  ["â€[?\ufffd]?", () => "”"],
  ["(?<=[a-z])Ã(?= |$)", () => "à"],
  ["(?<![A-Z])Â(?= )", () => ""],
  // Windows-1252 read as Latin-1 has control characters for its quotes, dashes and a few letters.
  [
    "[\x80\x8a\x8c\x8e\x91-\x97\x99\x9a\x9c\x9e]",
    (found) => alphabetOf("windows-1252")[found.charCodeAt(0) - 128],
  ],
  ["(?<=\\p{L})\ufffd{1,3}(?=(?:[sStdm]|re|ve|ll)(?![\\p{L}\ufffd]))", () => "’"],
  ["(?<=\\p{Lu})\ufffd{1,2}(?=\\p{Lu})", () => SOME_LETTER.toUpperCase()],
  ["(?<=\\p{L})\ufffd{1,2}(?=\\p{Ll})", () => SOME_LETTER],
];
const ANY_DAMAGE = new RegExp(DAMAGE.map(([pattern]) => `(${pattern})`).join("|"), "gu");

/** What is left where bytes were lost, so that no decoding brings them back. */
export const lostBytes: Repair = {
  hint: /[\x80-\x9eÂÃ\ufffd]|â€/,
  edits: (text) =>
    editsOf(text, ANY_DAMAGE, ([found, ...groups]) => DAMAGE[groups.indexOf(found)][1](found)),
};
