import { basename } from "node:path";
import { jsonCodec } from "../events/json_codec.ts";
import { readFiles } from "../files/messages.ts";
import type { Intake } from "./intake.ts";

/** Reads the events of a file or a folder, or of standard input for `-`, to the end. */
export async function readEvents(path: string, intake: Intake): Promise<void> {
  for await (const { file, records } of readFiles(path, {})) {
    for (const record of records) {
      const place = `${file.inFolder ? `${basename(file.path)}, ` : ""}line ${record.line}`;
      if ("problem" in record) intake.skip(record.problem.reason, place);
      else if (!("json" in record)) intake.take(undefined, place);
      else intake.take(jsonCodec.decodeValue(record.json, { hasKey: true }), place);
    }
  }
  intake.status.state = "ended";
  intake.logger.info("read to the end; the page stays up until Ctrl-C");
}
