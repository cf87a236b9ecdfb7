import { type Command, Option } from "commander";

export function addSetupCommands(root: Command, json: boolean): void {
  root
    .command("setup")
    .description("Prepare this desktop: show a plan, and carry it out. It can be run again, and undone")
    .option("--dry-run", "show the plan and change nothing")
    .option("--yes", "do not ask before carrying out the plan")
    .option("--user-only", "leave out every step that needs root")
    .addOption(
      new Option("--own-desktop", "also install the packages for a desktop of the agent's own").conflicts([
        "userOnly",
        "uninstall",
      ]),
    )
    .option("--uninstall", "put back what was there before setup, and keep what you have changed since")
    .addHelpText("after", "\nExample:\n  truepoint setup --dry-run")
    .action(async (options) => (await import("./setup/run-setup.js")).runSetup(options, json));

  root
    .command("doctor")
    .description("Check the desktop, accessibility, capture and input, and give the fix for each finding")
    .addHelpText("after", "\nExample:\n  truepoint doctor --json")
    .action(async () => (await import("./setup/run-doctor.js")).runDoctor(json));
}
