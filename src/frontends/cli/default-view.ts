import { Command } from "commander";
import { messageOf, TruepointError } from "../../contract/errors.js";
import { parseArguments } from "../../contract/operations.js";
import { type ViewOptions, viewOptions } from "../../contract/options.js";
import type { ClientOptions } from "../client/client.js";
import { optionFor } from "./flags.js";

/** What every client of the command line has. */
export const cliOptions = (): ClientOptions => ({ view: defaultView(process.env), name: () => "cli" });

/** The view options that `TRUEPOINT_VIEW` gives to every command of a shell, as they are written on a command line. */
export function defaultView({ TRUEPOINT_VIEW: given = "" }: NodeJS.ProcessEnv): ViewOptions {
  if (given.trim() === "") return {};
  const command = new Command()
    .helpOption(false)
    .exitOverride()
    .configureOutput({ outputError: () => {} });
  for (const [name, schema] of Object.entries(viewOptions)) command.addOption(optionFor(name, schema));
  try {
    return parseArguments("monitors", command.parse(given.trim().split(/\s+/), { from: "user" }).opts());
  } catch (cause) {
    const why = messageOf(cause).replace(/^(error|monitors): /, "");
    throw new TruepointError("invalid_arguments", `TRUEPOINT_VIEW is ${JSON.stringify(given)}: ${why}`, {
      fix: "Set it to view options, as in TRUEPOINT_VIEW='--fit 1280x800', or unset it.",
      cause,
    });
  }
}
