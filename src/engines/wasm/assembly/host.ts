// @ts-nocheck: AssemblyScript, which its own compiler checks.
// What the engine asks of JavaScript. `../instance.ts` answers.

/** A number from the model's manifest or the labeller's settings. A switch is 0 or 1. */
export declare function setting(name: string): f64;
/** The number of values in a weight, or 0 if the model has none of that name. */
export declare function weightSize(name: string): i32;
/** Writes a weight's values, row after row. */
export declare function readWeight(name: string, into: usize): void;
/** Writes a token's standardised contextual features. */
export declare function readContext(token: i32, into: usize): void;
