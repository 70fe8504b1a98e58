import { jsonCodec } from "../../events/json_codec.ts";
import { splitLines } from "../../files/lines.ts";
import { readText } from "../../files/text.ts";
import type { Intake } from "./intake.ts";

/** An event is several times the size of its message. */
const LONGEST_EVENT = 128 * 2 ** 20;

/** Reads events as JSON Lines from a file, or from standard input for `-`, to its end. */
export async function readEvents(path: string, intake: Intake): Promise<void> {
  for await (const lines of splitLines(readText(path), LONGEST_EVENT)) {
    for (const { text, number, problem } of lines) {
      const place = `line ${number}`;
      if (problem) intake.skip(problem.reason, place);
      else if (text.trim()) intake.take(jsonCodec.decodeValue(text, { hasKey: true }), place);
    }
  }
  intake.status.state = "ended";
  intake.logger.info("read to the end; the page stays up until Ctrl-C");
}
