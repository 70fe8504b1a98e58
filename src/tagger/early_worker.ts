export const WORKER_SCRIPT: URL = new URL("./worker.ts", import.meta.url);

let spare: EarlyWorker | undefined;

/** Starts the next tagger's first Worker now. It keeps the program running until it is taken. */
export function startWorkerAhead(): void {
  spare ??= new EarlyWorker();
}

export function dropWorkerAhead(): void {
  spare?.[Symbol.dispose]();
  spare = undefined;
}

/** The one that was started ahead, or else a new one. */
export function earlyWorker(): EarlyWorker {
  const early = spare ?? new EarlyWorker();
  spare = undefined;
  return early;
}

/** A Worker that loads its code while the model is still being read. It ends unless it is taken. */
export class EarlyWorker implements Disposable {
  #worker?: Worker = new Worker(WORKER_SCRIPT, { type: "module" });

  constructor() {
    // The pool then starts another, and reports what is wrong.
    this.#worker!.onerror = (event) => {
      event.preventDefault();
      this[Symbol.dispose]();
    };
  }

  take(): Worker | undefined {
    const worker = this.#worker;
    this.#worker = undefined;
    return worker;
  }

  [Symbol.dispose](): void {
    this.take()?.terminate();
  }
}
