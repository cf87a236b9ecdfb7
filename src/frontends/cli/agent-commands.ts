import { Argument, type Command, InvalidArgumentError } from "commander";
import { viewOptions } from "../../contract/options.js";
import { cursorIsOn, setCursor } from "../../desktops/cursor/setting.js";
import { clientOptions, type ConnectOptions } from "../client/options.js";
import { optionFor } from "./flags.js";

type McpFlags = Omit<ConnectOptions, "allowApps" | "denyApps"> & { allowApp?: string[]; denyApp?: string[] };

/** Taken for one name, `a,b` would deny nothing. */
function appNames(list: string, earlier: string[] = []): string[] {
  const names = list.split(",");
  if (names.some((name) => !name.trim())) throw new InvalidArgumentError("Expected a name from `truepoint apps`.");
  return [...earlier, ...names];
}

export function addAgentCommands(root: Command, json: boolean): void {
  const mcp = root
    .command("mcp")
    .description("Serve the operations to an agent as MCP tools, over standard input and output")
    .option("--read-only", "offer no tool that acts")
    .option("--allow-app <name...>", "act on and read only these apps", appNames)
    .option("--deny-app <name...>", "never act on or read these apps", appNames)
    .option("--allow-password-prompts", "let the agent touch polkit and keyring prompts")
    .option("--allow-clipboard", "let the agent read the clipboard")
    .addHelpText(
      "after",
      "\nThe default view is --fit 1280x800. Results are compact text, or JSON with --json.\nWith --desktop, it starts that desktop if need be, and stops what it started.\n\nExample:\n  truepoint mcp --deny-app keepassxc",
    );
  for (const [name, schema] of Object.entries(viewOptions)) mcp.addOption(optionFor(name, schema));
  mcp.action(async ({ allowApp, denyApp, ...flags }: McpFlags) => {
    const options = clientOptions({
      ...flags,
      desktop: process.env.TRUEPOINT_DESKTOP,
      allowApps: allowApp,
      denyApps: denyApp,
    });
    const { serveMcp } = await import("../mcp/server.js");
    if (process.stdin.isTTY) console.error("Waiting for an MCP host on standard input. Ctrl-C ends it.");
    serveMcp(process.env, options, json);
  });

  root
    .command("cursor")
    .description("Turn the ring that shows where an agent acts on or off, or say which it is")
    .addArgument(new Argument("[state]").choices(["on", "off"]))
    .addHelpText("after", "\nExample:\n  truepoint cursor off")
    .action((state: string | undefined) => {
      if (state) setCursor(process.env, state === "on");
      const cursor = cursorIsOn(process.env);
      console.log(json ? JSON.stringify({ cursor }) : `The agent cursor is ${cursor ? "on" : "off"}.`);
    });

  root
    .command("guide")
    .description("Print how to operate the desktop, for a model")
    .addHelpText("after", "\nExample:\n  truepoint guide")
    .action(async () => {
      const { guide } = await import("../mcp/guide.js");
      console.log(json ? JSON.stringify({ guide }) : guide.trimEnd());
    });

  root
    .command("skill")
    .description("Print the guide as SKILL.md, for an agent that has a shell")
    .addHelpText("after", "\nExample:\n  truepoint skill > SKILL.md")
    .action(async () => {
      const { skill } = await import("../mcp/skill.js");
      console.log(json ? JSON.stringify({ skill }) : skill.trimEnd());
    });
}
