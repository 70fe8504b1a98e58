// With this, `deno cache` of the commands fetches every engine, for a machine that is offline later.
import type {} from "../../deps/optional.ts";
import { planAuto } from "../../engines/choice.ts";
import { CHECK_ORDER, diagnose, type Diagnosis } from "../../engines/doctor.ts";
import { type EngineName, ENGINES } from "../../engines/engine_name.ts";
import { probeMachine } from "../../engines/probe.ts";
import { UsageError } from "../../errors.ts";
import type { Command } from "../command.ts";
import { writeOutput } from "../output.ts";
import { suggest } from "../did_you_mean.ts";

interface Auto {
  /** Null when none of its engines works. */
  engine: EngineName | null;
  reason: string;
}

export default {
  usage: "[ENGINE…] [options]",
  description: "Checks each engine on a small network with a known result, says how to enable " +
    "those that cannot run, and which one auto takes. The exit code is 1 if an engine gives wrong " +
    "results, if one that you name cannot run, or if auto has none to take.",
  flags: { json: { help: "Print one JSON object" } },
  examples: [
    { command: "docl doctor", does: "Check every engine" },
    { command: "docl doctor cuda --json", does: "Fail unless cuda works, as before a deployment" },
  ],
  async run(args) {
    const named = args.positionals.map(engineNamed);
    const json = args.switch("json");
    // Before any check, since opening the tensorflow engine hides the GPUs from the process.
    const plan = named.length === 0 ? planAuto(probeMachine()) : undefined;
    const engines: Diagnosis[] = [];
    for (const engine of CHECK_ORDER.filter((engine) => plan || named.includes(engine))) {
      const diagnosis = await diagnose(engine);
      engines.push(diagnosis);
      if (!json) await writeOutput(describe(diagnosis));
    }

    const works = (name: EngineName) =>
      engines.some(({ engine, status }) => engine === name && status === "works");
    const auto = plan && { engine: plan.engines.find(works) ?? null, reason: plan.reason };
    if (auto && auto.engine !== plan.engines[0]) auto.reason = `${plan.engines[0]} does not work`;
    if (json) await writeOutput(`${JSON.stringify({ engines, auto })}\n`);
    else if (auto) await writeOutput(describeAuto(auto));
    const isWrong = engines.some(({ status }) => status === "wrong");
    return isWrong || !named.every(works) || auto?.engine === null ? 1 : 0;
  },
} satisfies Command;

function engineNamed(given: string): EngineName {
  const engine = ENGINES.find((name) => name === given);
  if (engine) return engine;
  const meant = suggest(given, [...ENGINES]);
  throw new UsageError(
    `unknown engine "${given}"; ${
      meant ? `did you mean ${meant}?` : `the engines are ${ENGINES.join(", ")}`
    }`,
  );
}

function describe(diagnosis: Diagnosis): string {
  const head = diagnosis.engine.padEnd(12) + diagnosis.status.padEnd(13);
  if (diagnosis.status !== "works") return `${head}${diagnosis.problem}\n`;
  const differences = Object.entries(diagnosis.differences)
    .map(([precision, gap]) => `${gap.toExponential(0)} in ${precision}`);
  return `${head}on ${diagnosis.device}; off by ${differences.join(", ")}\n`;
}

function describeAuto({ engine, reason }: Auto): string {
  return engine ? `\nauto takes ${engine}: ${reason}.\n` : "\nauto has no engine to take.\n";
}
