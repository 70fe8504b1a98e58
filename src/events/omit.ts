import type { DocumentEvent } from "./events.ts";

export const OMISSIONS = ["text", "entities", "meta"] as const;

/** What an event can leave out. */
export type Omission = "text" | "entities" | "meta";

/** The event without those parts. A flag stands for each, so that it is not taken for empty. */
export function omitting(event: DocumentEvent, omit: readonly Omission[]): DocumentEvent {
  if (omit.includes("text")) {
    const messages = event.messages.map(({ text: _, ...rest }) => ({
      ...rest,
      textOmitted: true as const,
    }));
    event = { ...event, messages };
  }
  if (omit.includes("entities")) event = { ...event, entities: [], entitiesOmitted: true };
  if (!omit.includes("meta")) return event;
  return { ...withoutMeta(event), messages: event.messages.map(withoutMeta) };
}

function withoutMeta<T extends { meta?: unknown }>(holder: T): T {
  const { meta, ...rest } = holder;
  return meta === undefined ? holder : { ...rest, metaOmitted: true } as unknown as T;
}
