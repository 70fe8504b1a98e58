import { runPinned } from "../processes.ts";
import { percentile } from "../support.ts";
import { timeCommand, type Work } from "../tagging/command.ts";

const LIBRARIES = ["blis", "openblas"];

export interface TimedSample {
  work: Work;
  tokens: number;
  /** The command that runs spaCy on it, but for the library. */
  spacy: string[];
}

/** Tokens a second: docl's, and spaCy's on its faster library. */
type Speeds = [ours: number, theirs: number];

/** Medians of alternating runs. In the mixed stream spaCy is spared the routing and the switching. */
export async function speedsOf(
  samples: TimedSample[],
  { model, rounds }: { model: string; rounds: number },
): Promise<{ each: Speeds[]; mixed: Speeds; unlinked: Speeds }> {
  const docl = (work: Work, ...flags: string[]) => () =>
    timeCommand(work, { flags: ["--model", model, "--workers", "1", ...flags], cores: 1 });
  const mixedWork = {
    warmUp: interleaved(samples.map(({ work }) => work.warmUp)),
    texts: interleaved(samples.map(({ work }) => work.texts)),
  };
  const groups = [
    ...samples.map(({ work, spacy }) => [
      docl(work),
      ...LIBRARIES.map((library) => () => runPinned<{ seconds: number }>([...spacy, library])),
    ]),
    [docl(mixedWork), docl(mixedWork, "--no-link")],
  ].map((runs) => runs.map((run) => ({ run, times: [] as number[] })));
  for (let round = 0; round < rounds; round++) {
    for (const { run, times } of groups.flat()) times.push((await run()).seconds);
  }

  const medians = groups.map((runs) => runs.map(({ times }) => percentile(times, 0.5)));
  let tokens = 0, peerSeconds = 0;
  const each = samples.map((sample, i): Speeds => {
    const [ours, ...peers] = medians[i], theirs = Math.min(...peers);
    tokens += sample.tokens;
    peerSeconds += theirs;
    return [sample.tokens / ours, sample.tokens / theirs];
  });
  const [mixed, unlinked] = medians.at(-1)!.map((
    ours,
  ): Speeds => [tokens / ours, tokens / peerSeconds]);
  return { each, mixed, unlinked };
}

/** Each list is spread evenly over the whole. */
function interleaved(lists: string[][]): string[] {
  return lists.flatMap((texts) => texts.map((text, i) => ({ text, at: i / texts.length })))
    .sort((a, b) => a.at - b.at).map(({ text }) => text);
}
