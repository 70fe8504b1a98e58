import { cpus } from "node:os";
import { userPath } from "../src/cli/paths.ts";
import { readMessages } from "../src/files/messages.ts";
import { parseRecord } from "../src/events/parse_record.ts";
import { eventSettingsSchema } from "../src/stream/settings.ts";

/** The texts of each document in a file of messages. */
export async function documentsIn(path: string): Promise<string[][]> {
  const { fields } = eventSettingsSchema.parse({});
  const messages = (await Array.fromAsync(readMessages(userPath(path)))).flat().map((record) => {
    const message = record.problem ?? parseRecord(record, fields, { articles: false });
    if (message && "text" in message) return message;
    const reason = message && "reason" in message ? message.reason : "it is not a message";
    throw new Error(`${path}:${record.line}: ${reason}`);
  });
  if (messages.length === 0) throw new Error(`${path} has no messages`);
  const documents = [...Map.groupBy(messages, ({ docId }) => docId).values()];
  return documents.map((document) => document.map(({ text }) => text));
}

/** By nearest rank. */
export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

export function whole(value: number): string {
  return Math.round(value).toLocaleString("en");
}

export function machine(): string {
  return `${navigator.hardwareConcurrency} cores of ${cpus()[0].model}, Deno ${Deno.version.deno}`;
}
