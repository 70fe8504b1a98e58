const HEADER = {
  schema: 1,
  id: "e1",
  docId: "Wałęsa 🙂",
  part: 0,
  closedBy: "last",
  missing: [],
  model: "news-en@1f3a9c",
  offsets: "utf16",
};
const SPAN = { seq: 0, start: 0, end: 6 };
const ENTITY = {
  text: "London",
  type: "LOC",
  ...SPAN,
  confidence: 0.98,
  uncertainty: 0,
  stage: "refined",
  draftType: "PER",
  tier: "fast",
  evidence: [{ ...SPAN, draftType: "LOC", weight: 0.5 }],
};
const GROUP = {
  name: "London",
  type: "LOC",
  count: 1,
  id: "geonames:2643743",
  salience: 0.82,
  watched: "c1",
  link: { name: "London", kind: "city", geonames: 2643743, lon: -0.12574, confidence: 1 },
};

/** One of each kind. */
export const EVENTS = [
  {
    ...HEADER,
    kind: "document",
    language: "en",
    time: "2026-03-01T12:00:00.000Z",
    chunk: { index: 1, count: 2 ** 40 },
    meta: { views: JSON.rawJSON("9223372036854775807"), author: null },
    messages: [{ seq: 0, field: "title", text: "London won.", meta: null }, {
      seq: 1,
      textOmitted: true,
    }],
    entities: [ENTITY],
    groups: [{ ...GROUP, first: 0, mentions: [0] }],
  },
  { ...HEADER, kind: "entity", missing: [3, 70_000], entity: ENTITY, group: GROUP, meta: "a" },
  { ...HEADER, kind: "retraction" },
];

/** What an Avro reader should give for events, once its nulls are left out. */
export function asRead(events) {
  const withMetaAsText = (key, value) => key === "meta" ? JSON.stringify(value) : value;
  return JSON.parse(JSON.stringify(events, withMetaAsText));
}
