/** What an error's body may name as its `code`. Later versions may add codes. */
export const ERROR_STATUSES = {
  "encoding": 400,
  "invalid-json": 400,
  "invalid-message": 400,
  "invalid-query": 400,
  "too-deep": 400,
  "unauthorized": 401,
  "foreign-host": 403,
  "foreign-origin": 403,
  "not-found": 404,
  "wrong-method": 405,
  "timeout": 408,
  "too-large": 413,
  "unsupported-encoding": 415,
  "model-failed": 422,
  "busy": 429,
  "internal": 500,
  "stopping": 503,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUSES;

export interface ErrorDetails {
  /** The field or query parameter at fault, such as `text` or `[2].docId`. */
  field?: string;
  headers?: HeadersInit;
}

/** A refusal that the client is told about. Not an `Error`, whose stack is costly in an overload. */
export class HttpError {
  constructor(
    readonly code: ErrorCode,
    readonly message: string,
    readonly details: ErrorDetails = {},
  ) {}

  response(): Response {
    const { code, message, details: { field, headers } } = this;
    const status = ERROR_STATUSES[code];
    return Response.json({ error: { code, message, field } }, { status, headers });
  }
}
