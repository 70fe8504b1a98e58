import { Help } from "../deps/commander.ts";
import type { Command, Flag } from "./command.ts";

export interface HelpStyle {
  colour: boolean;
  width: number;
}

const EXAMPLES: Command["examples"] = [
  { command: "docl pipeline", does: "Tag the bundled sample news" },
  { command: 'docl tag --text "Mara Okafor flew to Lisbon."', does: "Tag one text" },
  {
    command: "docl pipeline --brokers localhost:9092 --from news --to entities",
    does: "Tag a Kafka topic",
  },
];

/** The page for `docl --help`. */
export function overviewHelp(summaries: Record<string, string>, style: HelpStyle): string {
  return page([
    wrap("docl finds named entities in files and in live streams of news.", style.width),
    section("Usage", ["  docl COMMAND [options]"], style),
    section("Commands", table(Object.entries(summaries), style), style),
    section("Examples", exampleLines(EXAMPLES, style), style),
    wrap(
      "`docl COMMAND --help` lists a command's options, and `docl --version` prints the version. " +
        "In a checkout, write `deno task run` for `docl`.",
      style.width,
    ),
  ]);
}

/** The page for `docl NAME --help`. */
export function commandHelp(name: string, command: Command, style: HelpStyle): string {
  const flags = Object.entries(command.flags);
  const headings = new Set(["Options", ...flags.map(([, flag]) => flag.heading ?? "Options")]);
  const options = [...headings].map((title) => {
    const rows = flags.filter(([, { heading = "Options" }]) => heading === title).map(describeFlag);
    if (title === "Options") rows.push(["-h, --help", "Show this page"]);
    return section(title, table(rows, style), style);
  });
  return page([
    wrap(command.description, style.width),
    section("Usage", [`  docl ${name} ${command.usage}`], style),
    section("Examples", exampleLines(command.examples, style), style),
    ...options,
    wrap(
      "An option that is not given is read from the environment: --some-name from DOCL_SOME_NAME.",
      style.width,
    ),
  ]);
}

function describeFlag([name, { value, help, choices = [] }]: [string, Flag]): string[] {
  const areSaid = choices.every((choice) => help.includes(choice));
  return [
    `--${name}${value ? ` ${value}` : ""}`,
    areSaid ? help : `${help.replace(/\.$/, "")}. One of: ${choices.join(", ")}`,
  ];
}

function page(blocks: string[][]): string {
  return blocks.map((lines) => `${lines.join("\n")}\n`).join("\n");
}

function section(title: string, lines: string[], { colour }: HelpStyle): string[] {
  return [colour ? `\x1b[1m${title}\x1b[0m` : title, ...lines];
}

/** Commands are never wrapped, so that they can be copied. */
function exampleLines(examples: Command["examples"], { width }: HelpStyle): string[] {
  return examples.flatMap(({ command, does }) => [
    ...wrap(does, width - 4).map((line) => `  # ${line}`),
    `  ${command}`,
  ]);
}

function table(rows: string[][], { width }: HelpStyle): string[] {
  const help = Object.assign(new Help(), { helpWidth: width, minWidthToWrap: 20 });
  const termWidth = Math.max(...rows.map(([term]) => term.length));
  return rows.map(([term, text]) => help.formatItem(term, termWidth, text, help));
}

function wrap(text: string, width: number): string[] {
  return new Help().boxWrap(text, width).split("\n");
}
