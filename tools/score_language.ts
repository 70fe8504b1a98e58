// How often the language of English messages is named right, and what naming it costs.
//
//   deno run --allow-read --allow-env tools/score_language.ts FILE…
import process from "node:process";
import { parseRecord } from "../src/events/parse_record.ts";
import { USUAL_FIELDS } from "../src/events/message.ts";
import { readMessages } from "../src/files/messages.ts";
import { languageOf } from "../src/text/language.ts";

const SHORTEST = 100;

for (const path of Deno.args) {
  const items = (await Array.fromAsync(readMessages(path))).flat()
    .map((record) => parseRecord(record, USUAL_FIELDS, { articles: false }))
    .flatMap((message) =>
      message && "text" in message && message.text.length >= SHORTEST ? message : []
    );
  const start = process.cpuUsage();
  const guesses = items.map((item) => languageOf([item]));
  const right = (await Promise.all(guesses)).filter((language) => language === "en").length;
  const { user, system } = process.cpuUsage(start);
  const detected = guesses.filter((guess) => guess instanceof Promise).length;
  const cost = ((user + system) / items.length).toFixed(1);
  console.log(
    `${path}: ${right} of ${items.length} right, ${detected} by n-grams, ${cost} µs each`,
  );
}
