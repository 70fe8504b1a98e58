/** The largest message, in bytes of UTF-8. */
export const MAX_MESSAGE_BYTES = 16 * 2 ** 20;

/** How deep a message's objects and arrays may be nested. */
export const MAX_NESTING = 64;

/** The largest `seq` that a message may give. */
export const MAX_SEQ = 99_999;

/** The longest `docId`, in UTF-16 units. */
export const MAX_ID_LENGTH = 1024;

/** The most messages that one window holds. It bounds the checkpoint, which lists them. */
export const MAX_OPEN_MESSAGES = 200_000;

/** How many of a document's published messages can still be told from a changed one. */
export const MAX_DIGESTS = 2048;

/** The most that one window remembers of published documents, all together. */
export const MAX_REMEMBERED_BYTES = 64 * 2 ** 20;

/** The most that one window keeps of the numbering of documents whose text it has forgotten. */
export const MAX_DORMANT_BYTES = 16 * 2 ** 20;

/** How many gaps an event's `missing` lists. One small message can leave 99,999. */
export const MAX_MISSING = 100;
