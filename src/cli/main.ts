import manifest from "../../deno.json" with { type: "json" };
import { messageOf, UsageError } from "../errors.ts";
import { startWorkerAhead } from "../tagger/early_worker.ts";
import { parseArguments } from "./arguments.ts";
import type { Command } from "./command.ts";
import { SUMMARIES } from "./command_list.ts";
import {
  OutputClosedError,
  terminalWidth,
  useColour,
  writeOutput,
  writeStandardError,
} from "./output.ts";
import { report } from "./progress.ts";
import { suggest } from "./did_you_mean.ts";

const TAGGING = ["pipeline", "tag", "serve"];

async function loadCommand(name: string): Promise<Command> {
  if (Object.hasOwn(SUMMARIES, name)) {
    // Computed, so that Deno fetches and loads the chosen command's packages and no others.
    const url = new URL(`commands/${name}.ts`, import.meta.url);
    return (await import(url.href)).default;
  }
  const names = Object.keys(SUMMARIES);
  const meant = suggest(name.replace(/^-+/, ""), [...names, "--help", "--version"]);
  const problem = name.startsWith("-")
    ? `expected a command, not ${name}`
    : `unknown command "${name}"`;
  throw new UsageError(
    `${problem}; ${meant ? `did you mean ${meant}?` : `the commands are ${names.join(", ")}`}`,
  );
}

async function help(stream: { isTerminal(): boolean }, name?: string): Promise<string> {
  const { commandHelp, overviewHelp } = await import("./help.ts");
  const width = stream.isTerminal() ? Math.max(60, Math.min(terminalWidth(), 100)) : 100;
  const style = { colour: useColour(stream), width };
  return name ? commandHelp(name, await loadCommand(name), style) : overviewHelp(SUMMARIES, style);
}

async function main(argv: string[]): Promise<number> {
  // `deno task run -- tag` hands the dashes on.
  if (argv[0] === "--") argv = argv.slice(1);
  if (argv.length === 0) {
    writeStandardError(await help(Deno.stderr));
    return 2;
  }
  const options = argv.includes("--") ? argv.slice(0, argv.indexOf("--")) : argv;
  if (argv[0] === "version" || options.includes("--version") || options.includes("-V")) {
    await writeOutput(`docl ${manifest.version}\n`);
    return 0;
  }
  if (argv[0] === "help" || options.includes("--help") || options.includes("-h")) {
    const name = options.find((word) => word !== "help" && !word.startsWith("-"));
    await writeOutput(await help(Deno.stdout, name));
    return 0;
  }
  // A Worker's code then loads beside the command's, where that can bring no prompt.
  const mayRead = Deno.permissions.querySync({ name: "read" }).state === "granted";
  if (mayRead && TAGGING.includes(argv[0])) startWorkerAhead();
  const command = await loadCommand(argv[0]);
  return await command.run(parseArguments(argv.slice(1), command.flags));
}

function fail(error: unknown): never {
  if (error instanceof OutputClosedError) Deno.exit(0);
  report(`docl: ${messageOf(error)}`);
  const mayAsk = Deno.permissions.querySync({ name: "env", variable: "DOCL_DEBUG" });
  if (mayAsk.state === "granted" && Deno.env.get("DOCL_DEBUG")) console.error(error);
  Deno.exit(error instanceof UsageError ? 2 : 1);
}

if (import.meta.main) {
  addEventListener("unhandledrejection", (event) => fail(event.reason));
  addEventListener("error", (event) => fail(event.error ?? event.message));
  Deno.exit(await main(Deno.args).catch(fail));
}
