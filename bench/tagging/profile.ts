import type { TaggerOptions } from "../../mod.ts";
import { DENO, here, runPinned } from "../processes.ts";
import { whole } from "../support.ts";
import { productsASecond } from "./ceiling.ts";

export interface Profile {
  /** In `analyse`, the `find` within it, the `spans` within that, and each of the engine's exports. */
  seconds: Record<string, number>;
  /** Multiplications that the LSTM's recurrence needs for one token. */
  recurrentProducts: number;
}

/**
 * `runs` are the seconds that the whole path took for the `tokens` of the work file. One part is a
 * difference between two programs, so both count with their fastest run, which noise moves least.
 */
export async function printProfile(
  file: string,
  { options, tokens, runs }: { options: TaggerOptions; tokens: number; runs: number[] },
): Promise<void> {
  const profiles: Profile[] = [];
  for (const _ of runs) {
    const script = here("tagging/run_profile.ts");
    profiles.push(await runPinned([...DENO, script, file, JSON.stringify(options)]));
  }
  const [profile] = profiles.sort((a, b) => a.seconds.analyse - b.seconds.analyse);
  const { analyse, find, spans, addForms = 0, draft, gate, refine, findSpans } = profile.seconds;
  const all = Math.min(...runs), micros = (seconds: number) => (1e6 * seconds / tokens).toFixed(1);
  const parts = {
    "Sentences, tokens, and entities from spans": find - spans,
    "Word forms' ids, and new forms' features": spans - addForms - draft - gate - refine -
      findSpans,
    "New forms' character CNN, layers and projections": addForms,
    "Stage 1: the LSTM, drafts and the memory": draft,
    "The gate and stage 2": gate + refine,
    "Decoding": findSpans,
    "Groups, links and salience": analyse - find,
    "Messages, the window, events, and passing work between threads": all - analyse,
  };
  console.log(`\n| \`${options.model}\` | µs a token | Share |\n|---|--:|--:|`);
  for (const [name, spent] of Object.entries(parts)) {
    console.log(`| ${name} | ${micros(spent)} | ${whole(100 * spent / all)}% |`);
  }
  const ceiling = await productsASecond(), least = tokens * profile.recurrentProducts / ceiling;
  console.log(
    `\nOn registers alone, WebAssembly does ${whole(ceiling / 1e9)} billion 8-bit products a ` +
      `second here. At that ceiling the LSTM's ${whole(profile.recurrentProducts)} for every ` +
      `token would take ${micros(least)} µs. Stage 1 takes ${(draft / least).toFixed(1)} times ` +
      `that, and the whole path ${(all / least).toFixed(1)} times.`,
  );
}
