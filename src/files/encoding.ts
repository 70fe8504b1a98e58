import { Buffer, isAscii, isUtf8 } from "node:buffer";
import { importIconv, importJschardet } from "../deps/encodings.ts";
import { UsageError } from "../errors.ts";
import { FileError, fileName, type NoticeHandler, NotTextError } from "./file_error.ts";
import { peek, prepend } from "./peek.ts";
import { decodeUtf8, inWholeRuns, isUtf8Text } from "./utf8.ts";

export interface DecodeOptions {
  /** The encoding of a file that is not UTF-8 and has no byte-order mark. Detected by default. */
  encoding?: string;
  onNotice?: NoticeHandler;
}

/** What files are saved in today. Rarer encodings win too often on short texts, so they are named. */
const DETECTED = `utf-8 utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be cp1250 cp1251 cp1252
  cp1253 cp1254 cp1255 cp1256 cp1257 iso8859-2 koi8-r cp932 euc-jp gb18030 big5 cp949`.split(/\s+/);
/** Sentences score above this. On a list of names, which does not, one answer in four is wrong. */
const MIN_CONFIDENCE = 0.1;
const DECLARED = /(?:^<\?xml [^<>]*encoding|<meta [^<>]*charset)=["']?(?!utf)([\w-]+)/i;
const MEDIA =
  /\.(?:png|jpe?g|gif|webp|avif|heic|bmp|tiff?|ico|mp[34]|m4[av]|wav|ogg|mov|webm|woff2?|[ot]tf)$/i;
const SAMPLE_BYTES = 2 ** 20;

/** Takes each chunk, and at the end nothing. */
type Decoder = (bytes?: Buffer) => string;

const UTF8: Decoder = (bytes) => bytes ? decodeUtf8(bytes) : "";

/** The standard name of an encoding. */
export function encodingName(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new UsageError(`unknown encoding "${label}"; try utf-8, windows-1252 or shift_jis`);
  }
}

/**
 * Turns bytes into text. jschardet names the encoding, and is asked once: at the start of UTF-16 or
 * a binary file, or else at the first bytes that are not UTF-8. Most runs never load it.
 */
export async function* decode(
  bytes: AsyncIterable<Uint8Array>,
  path: string,
  options: DecodeOptions,
): AsyncGenerator<string> {
  let size = 0;
  // A whole line is enough, so that a live pipe is never kept waiting.
  const { head, all, close } = await peek(
    bytes,
    (chunk) => (size += chunk.length) >= 1024 || (size >= 4 && chunk.includes(0x0a)),
  );
  const start = Buffer.concat(head).toString("latin1", 0, Math.min(size & ~3 || size, 1024));
  const hasMark = /^(?:\xff\xfe|\xfe\xff|\xef\xbb\xbf|\0\0\xfe\xff)/.test(start);
  const encoding = hasMark ? undefined : options.encoding ?? DECLARED.exec(start)?.[1];
  const chunks = inWholeRuns(all);
  try {
    if (start.startsWith("\xef\xbb\xbf")) return yield* through(UTF8, chunks);
    // In the last two, bytes below 128 are not ASCII.
    if (/^(?:utf-?8|utf-16|iso-2022)/i.test(encoding ?? "")) {
      return yield* through(decoderOf(encoding!), chunks);
    }
    if (hasMark || /\0.{0,3}\0/s.test(start)) {
      const { name, decoder } = await detect(start, path);
      if (/^utf-(?:16|32)/i.test(name)) return yield* through(decoder, chunks);
    }
    for await (const chunk of chunks) {
      if (isAscii(chunk)) yield chunk.toString();
      else return yield* beyondAscii(prepend(chunk, chunks), path, { ...options, encoding });
    }
  } finally {
    await close();
  }
}

/** Decodes the rest of a file, from its first chunk that is not ASCII. */
async function* beyondAscii(
  chunks: AsyncIterable<Buffer>,
  path: string,
  { encoding, onNotice }: DecodeOptions,
): AsyncGenerator<string> {
  let size = 0;
  // A short read means that the file has ended, or that a pipe has no more for now.
  const { head, all } = await peek(
    chunks,
    (chunk) =>
      (size === 0 && isUtf8(chunk)) || chunk.length < 2 ** 15 ||
      (size += chunk.length) > SAMPLE_BYTES,
  );
  const sample = Buffer.concat(head);
  if (isUtf8Text(sample)) return yield* through(UTF8, all);

  const { name, decoder, isUnsure } = encoding
    ? { name: encoding, decoder: decoderOf(encoding), isUnsure: false }
    : await detect(aroundNonAscii(sample.toString("latin1")), path);
  // Nothing is guessed: each record that has such bytes is refused, with its line.
  if (isUnsure) return yield* through(UTF8, all);
  if (!encoding) onNotice?.(`${fileName(path)}: not UTF-8, so read as ${name}`);
  // A sample may hold only the one damaged byte of a UTF-8 stream, which must not spoil the rest.
  yield* through((chunk) => (chunk && isUtf8Text(chunk) ? UTF8 : decoder)(chunk), all);
}

/** The words near bytes above 127. A whole article in English would drown out its "Erdoğan". */
function aroundNonAscii(bytes: string): string {
  const words = bytes.split(/(?<=[ \r\n])/);
  const marks = words.map((word) => /[\x80-\xff]/.test(word));
  return words.filter((_, i) => marks.slice(Math.max(i - 4, 0), i + 5).includes(true)).join("");
}

/** `bytes` has a character for each byte. */
async function detect(
  bytes: string,
  path: string,
): Promise<{ name: string; decoder: Decoder; isUnsure: boolean }> {
  const [{ detectAll }, iconv] = await Promise.all([importJschardet(), importIconv()]);
  const found = detectAll(bytes, { detectEncodings: DETECTED, minimumThreshold: 0 });
  const [{ encoding: name, confidence: best }] = found;
  if (!name) {
    throw new (MEDIA.test(path) ? NotTextError : FileError)("this is not a text file", { path });
  }
  const textIn = (encoding: string) => iconv.decode(Buffer.from(bytes, "latin1"), encoding);
  // Windows-1254 is Windows-1252 with Turkish letters for Icelandic ones, so it reads most lists.
  const usual = textIn("cp1254"), decoder = iconv.getDecoder(name);
  return {
    name,
    decoder: (chunk) => chunk ? decoder.write(chunk) : decoder.end() ?? "",
    isUnsure: best < MIN_CONFIDENCE && textIn(name) !== usual &&
      found.some(({ encoding, confidence }) =>
        3 * confidence > best && textIn(encoding!) === usual
      ),
  };
}

function decoderOf(label: string): Decoder {
  const decoder = new TextDecoder(encodingName(label));
  if (decoder.encoding === "utf-8") return UTF8;
  return (bytes) => decoder.decode(bytes, { stream: bytes !== undefined });
}

async function* through(decoder: Decoder, chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  for await (const chunk of chunks) yield decoder(chunk);
  yield decoder();
}
