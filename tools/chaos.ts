import { DELIVERIES } from "../src/transports/kafka/options.ts";
import { violations } from "./chaos/check.ts";
import { type ChaosReport, runChaos } from "./chaos/run.ts";
import { runTask } from "./task.ts";

await runTask("chaos", {
  usage: "[options]",
  description: "Runs three brokers and two or three pipelines on the loopback interface, injects " +
    "faults, and checks with Kafka's Java consumer that every message came out exactly once.",
  flags: {
    "faults": { value: "N", help: "How many faults; each seven have every kind (default: 14)" },
    "seed": { value: "N", help: "Fixes the messages and the faults (default: 1)" },
    "delivery": { value: "MODE", choices: DELIVERIES, help: "Passed to the pipelines" },
    "time-limit": { value: "SECONDS", help: "Fail after this (default: 240, and 30 a fault)" },
    "keep": { help: "Keep the logs and the events of a run that passed, too" },
  },
  examples: [
    { command: "deno task chaos --faults 105 --seed 2", does: "A long run" },
    {
      command: "deno task chaos --faults 35 --delivery at-least-once",
      does: "See the check fail without transactions",
    },
  ],
  async run(args) {
    const faults = args.number("faults", { min: 0, integer: true }) ?? 14;
    const seed = args.number("seed", { integer: true }) ?? 1;
    const delivery = args.string("delivery") ?? "exactly-once";
    const limit = args.number("time-limit", { min: 1 }) ?? 240 + 30 * faults;
    const folder = await Deno.makeTempDir({ prefix: "docl-chaos-" });
    const say = (line: string) =>
      console.error(`${new Date().toISOString().slice(11, 19)} ${line}`);
    say(`Logs and events go to ${folder}`);

    const cutShort = new Promise<never>((_, reject) => {
      setTimeout(() => reject(new Error(`Not finished after ${limit} s`)), limit * 1000);
    });
    const report = await Promise.race([
      runChaos({ faults, seed, delivery, folder, say }),
      cutShort,
    ]);

    const found = violations(report.verdict);
    console.log(summary(report));
    console.log(found.map((each) => `FAILED: ${each}`).join("\n") || "PASSED: exactly once");
    if (found.length === 0 && !args.switch("keep")) await Deno.remove(folder, { recursive: true });
    return found.length === 0 ? 0 : 1;
  },
});

function summary({ faults, events, deadLetters, abortedEvents, verdict }: ChaosReport): string {
  const { messages, documents, compared, comparedInParts } = verdict.counts;
  const kinds = [...Map.groupBy(faults.toSorted(), String)].map(([k, all]) =>
    `${k}: ${all.length}`
  );
  return [
    `Faults     ${faults.length} (${kinds.join(", ")})`,
    `In         ${messages} messages of ${documents} documents`,
    `Out        ${events} events and ${deadLetters} dead letters`,
    `Aborted    ${abortedEvents} more events, in transactions that faults cut short`,
    `Compared   ${compared} documents with the run with no faults, ${comparedInParts} in several parts`,
    `Took       ${Math.round(performance.now() / 1000)} s`,
  ].join("\n");
}
