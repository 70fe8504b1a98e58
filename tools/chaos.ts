import { documentsIn } from "../bench/support.ts";
import { UsageError } from "../src/errors.ts";
import { DELIVERIES } from "../src/transports/kafka/options.ts";
import { FAULT_KINDS } from "./chaos/faults.ts";
import { type ChaosReport, runChaos } from "./chaos/run.ts";
import { avroScenario, debeziumScenario, messageScenario } from "./chaos/scenario.ts";
import { runTask } from "./task.ts";

await runTask("chaos", {
  usage: "[options]",
  description: "Runs three brokers and two or three pipelines on the loopback interface, injects " +
    "faults, and checks with Kafka's Java consumer that every message came out exactly once.",
  flags: {
    "faults": {
      value: "N",
      help: `How many faults; each ${FAULT_KINDS} have every kind (default: ${2 * FAULT_KINDS})`,
    },
    "seed": { value: "N", help: "Fixes the messages and the faults (default: 1)" },
    "articles": { help: "Send whole articles in Avro, with corrections and tombstones" },
    "debezium": {
      help: "Send whole articles in Debezium's envelope, with corrections and deletes",
    },
    "input": { value: "FILE", help: "The documents for those two (default: invented news)" },
    "delivery": { value: "MODE", choices: DELIVERIES, help: "Passed to the pipelines" },
    "stop-after": { value: "SECONDS", help: "Inject no more faults after this, and check" },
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
    const faults = args.number("faults", { min: 0, integer: true }) ?? 2 * FAULT_KINDS;
    const seed = args.number("seed", { integer: true }) ?? 1;
    const delivery = args.string("delivery") ?? "exactly-once";
    const limit = args.number("time-limit", { min: 1 }) ?? 240 + 30 * faults;
    const input = args.string("input");
    const [isAvro, isDebezium] = [args.switch("articles"), args.switch("debezium")];
    if (isAvro && isDebezium) throw new UsageError("give --articles or --debezium, not both");
    if (input && !isAvro && !isDebezium) {
      throw new UsageError("--input needs --articles or --debezium");
    }
    const texts = input
      ? (await documentsIn(input)).map((parts) => parts.join("\n").split(/\n+/))
      : undefined;
    const folder = await Deno.makeTempDir({ prefix: "docl-chaos-" });
    const say = (line: string) =>
      console.error(`${new Date().toISOString().slice(11, 19)} ${line}`);
    say(`Logs and events go to ${folder}`);

    const newScenario = isDebezium ? debeziumScenario : isAvro ? avroScenario : messageScenario;
    await using scenario = newScenario(seed + 1, folder, texts);
    const enough = AbortSignal.timeout(
      1000 * (args.number("stop-after", { min: 1, integer: true }) ?? Math.ceil(limit)),
    );

    const cutShort = new Promise<never>((_, reject) => {
      setTimeout(() => reject(new Error(`Not finished after ${limit} s`)), limit * 1000);
    });
    const report = await Promise.race([
      runChaos({ scenario, faults, seed, delivery, folder, enough, say }),
      cutShort,
    ]);

    const found = report.findings;
    console.log(summary(report));
    console.log(found.map((each) => `FAILED: ${each}`).join("\n") || "PASSED: exactly once");
    if (found.length === 0 && !args.switch("keep")) await Deno.remove(folder, { recursive: true });
    return found.length === 0 ? 0 : 1;
  },
});

function summary(
  { faults, events, deadLetters, abortedEvents, input, compared }: ChaosReport,
): string {
  const kinds = [...Map.groupBy(faults.toSorted(), String)].map(([k, all]) =>
    `${k}: ${all.length}`
  );
  return [
    `Faults     ${faults.length} (${kinds.join(", ")})`,
    `In         ${input}`,
    `Out        ${events} events and ${deadLetters} dead letters`,
    `Aborted    ${abortedEvents} more events, in transactions that faults cut short`,
    `Compared   ${compared}`,
    `Took       ${Math.round(performance.now() / 1000)} s`,
  ].join("\n");
}
