import { Command, CommanderError } from "commander";
import { z } from "zod";
import { asTruepointError, type Sent, TruepointError } from "../../contract/errors.js";
import { type Operation, type OperationName, operationNames, operations } from "../../contract/operations.js";
import { eventOptions } from "../../contract/operations/sequences.js";
import { viewOptions } from "../../contract/options.js";
import { version } from "../../service/protocol.js";
import { Client } from "../client/client.js";
import { addAgentCommands } from "./agent-commands.js";
import { cliOptions } from "./default-view.js";
import { addDesktopCommands } from "./desktop-commands.js";
import { argumentFor, masked, optionFor, unmasked, withPointsJoined } from "./flags.js";
import { runPlanFile, streamEvents } from "./long-commands.js";
import { watchOutput } from "./output.js";
import { addRecordCommands } from "./record-commands.js";
import { addServiceCommands } from "./service-commands.js";
import { addSetupCommands } from "./setup-commands.js";
import { failureText, resultText } from "../text/index.js";
import { uriOf } from "./uri.js";

type Given = Record<string, unknown>;

const events: Operation = {
  summary: "Print a line for each event, until Ctrl-C",
  acts: false,
  positionals: [],
  schema: z.strictObject({ ...eventOptions, ...viewOptions }),
  example: "--app calculator --kinds text",
};

/** Runs one command line, and gives its exit status. */
export async function runCli(words: string[]): Promise<number> {
  // What follows -- is text.
  const options = words.includes("--") ? words.slice(0, words.indexOf("--")) : words;
  const json = options.includes("--json");
  const output = watchOutput();
  let sent: Sent = "no";
  const root = program(json, words[0], () => (sent = "yes"));
  let error: TruepointError | null = null;
  try {
    await root.parseAsync(words.map(masked), { from: "user" });
  } catch (thrown) {
    if (!(thrown instanceof CommanderError)) error = asTruepointError(thrown);
    else if (thrown.exitCode !== 0) error = usageError(thrown, root, options);
  }
  if (error && json) console.log(JSON.stringify({ error }));
  const unwritten = await output.finish(error?.sent ?? sent);
  if (error && (!json || unwritten)) console.error(failureText(error));
  if (unwritten) console.error(failureText(unwritten));
  if (error) return error.kind === "invalid_arguments" || error.kind === "invalid_selector" ? 2 : 1;
  return unwritten ? 1 : Number(process.exitCode ?? 0);
}

function program(json: boolean, first: string | undefined, onActSent: () => void): Command {
  const root = new Command("truepoint")
    .description("Click what a screenshot shows, and find where controls are on it.")
    .version(version)
    .option("--json", "print one JSON object")
    .option("--desktop <name>", "use this desktop of the agent's own (default: $TRUEPOINT_DESKTOP)")
    .on("option:desktop", (name: string) => (process.env.TRUEPOINT_DESKTOP = name))
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => {} })
    .exitOverride()
    .addHelpText("after", "\nExample:\n  truepoint screenshot screen.png\n  truepoint click 412,305");
  // Building every command takes longer than most calls.
  const named = operationNames.filter((name) => name === first);
  for (const name of named.length > 0 ? named : operationNames) {
    addCommand(root, name, operations[name], async (given) => {
      await call(name, given, json);
      if (operations[name].acts) onActSent();
    });
  }
  if (named.length > 0) return root;
  addCommand(root, "events", events, (given) => streamEvents(given, json));
  addAgentCommands(root, json);
  addRecordCommands(root, json);
  addDesktopCommands(root, json);
  addServiceCommands(root, json);
  addSetupCommands(root, json);
  return root;
}

function addCommand(root: Command, name: string, operation: Operation, run: (given: Given) => Promise<void>): void {
  const { summary, positionals, schema, example } = operation;
  const command = root.command(name).description(summary);
  command.addHelpText("after", `\nExample:\n  truepoint ${name} ${example}`.trimEnd());

  const readers = Object.entries<z.ZodType>(schema.shape).map(([key, field]): [string, () => unknown] => {
    if (positionals.includes(key)) {
      command.addArgument(argumentFor(key, field));
      return [key, () => withPointsJoined(command.args, positionals)[positionals.indexOf(key)]];
    }
    const option = optionFor(key, field);
    command.addOption(option);
    return [key, () => command.getOptionValue(option.attributeName())];
  });

  if (operation.help) command.addHelpText("after", `\n${operation.help}`);
  command.allowExcessArguments().action(() => {
    if (withPointsJoined(command.args, positionals).length > positionals.length) {
      const message = `too many arguments for '${name}'. Expected ${positionals.length} but got ${command.args.length}.`;
      command.error(message, { code: "commander.excessArguments" });
    }
    return run(Object.fromEntries(readers.map(([key, read]) => [key, unmasked(read())])));
  });
}

async function call(name: OperationName, given: Given, json: boolean): Promise<void> {
  if (typeof given.uri === "string") given.uri = uriOf(given.uri);
  if (given.then === "screenshot" && given.thenPath === undefined) {
    throw new TruepointError("invalid_arguments", "The screenshot needs a file.", {
      fix: "Add --then-path after.png.",
    });
  }
  const result = await (name === "run"
    ? runPlanFile(given)
    : new Client(process.env, { ...cliOptions(), leaves: true }).call(name, given));
  console.log(json ? JSON.stringify(result) : resultText(name, result));
}

function usageError(error: CommanderError, root: Command, words: string[]): TruepointError {
  const name = words.find((word) => root.commands.some((command) => command.name() === word));
  const message = error.code === "commander.help" ? "No command was given." : error.message.replace(/^error: /, "");
  const ofTarget =
    error.code === "commander.excessArguments" ? `A target is one word: 412,305 or 'button "Save"'. ` : "";
  const quoting =
    name === "type" || name === "copy"
      ? "Quote the text as one word, and put -- before a text that begins with a dash. "
      : ofTarget;
  return new TruepointError("invalid_arguments", message.replaceAll("\n", " ").replaceAll("\0", ""), {
    fix: `${quoting}See \`truepoint ${name ? `${name} ` : ""}--help\`.`,
  });
}
