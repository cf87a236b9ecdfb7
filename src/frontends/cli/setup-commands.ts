import { type Command, Option } from "commander";

const packagesOption = (flag: string, help: string): Option =>
  new Option(flag, help).conflicts(["userOnly", "uninstall"]);

export function addSetupCommands(root: Command, json: boolean): void {
  root
    .command("setup")
    .description("Prepare this desktop: show a plan, and carry it out. It can be run again, and undone")
    .option("--dry-run", "show the plan and change nothing")
    .option("--yes", "do not ask before carrying out the plan")
    .option("--user-only", "leave out every step that needs root")
    .addOption(packagesOption("--own-desktop", "also install the packages for a desktop of the agent's own"))
    .addOption(packagesOption("--ocr", "also install Tesseract, to read text in windows without a tree"))
    .option("--uninstall", "put back what was there before setup, and keep what you have changed since")
    .addHelpText("after", "\nExample:\n  truepoint setup --dry-run")
    .action(async (options) => (await import("./setup/run-setup.js")).runSetup(options, json));

  root
    .command("doctor")
    .description("Check the desktop, accessibility, capture and input, and give the fix for each finding")
    .addHelpText("after", "\nExample:\n  truepoint doctor --json")
    .action(async () => (await import("./setup/run-doctor.js")).runDoctor(json));
}
