/** What the filter needs of a record, as KafkaJS decodes it from a fetch. */
export interface FetchedRecord {
  offset: string;
  key: Uint8Array | null;
  isControlRecord: boolean;
  batchContext: { producerId: string; inTransaction: boolean };
}

/** An entry of the list that a broker sends with a `read_committed` fetch, in no given order. */
export interface AbortedTransaction {
  producerId: string;
  firstOffset: string;
}

/**
 * The records that belong to aborted transactions. Each such transaction runs from its first offset
 * to its producer's next abort marker, and those of different producers may overlap.
 */
export function abortedRecords<T extends FetchedRecord>(
  records: T[],
  transactions: AbortedTransaction[],
): T[] {
  const upcoming = transactions
    .map(({ producerId, firstOffset }) => ({ producerId, start: BigInt(firstOffset) }))
    .sort((a, b) => Number(a.start - b.start));
  const aborting = new Set<string>();
  let next = 0;

  return records.filter((record) => {
    while (next < upcoming.length && upcoming[next].start <= BigInt(record.offset)) {
      aborting.add(upcoming[next++].producerId);
    }
    const { producerId, inTransaction } = record.batchContext;
    if (!record.isControlRecord) return inTransaction && aborting.has(producerId);
    if (isAbortMarker(record)) aborting.delete(producerId);
    return false;
  });
}

/** A control record's key is a 16-bit version and then a 16-bit type, which is 0 for an abort. */
function isAbortMarker({ key }: FetchedRecord): boolean {
  return key?.[2] === 0 && key[3] === 0;
}
