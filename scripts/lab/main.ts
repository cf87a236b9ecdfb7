import { Argument, Command, Option } from "commander";
import { resolve } from "node:path";
import { messageOf } from "../../src/contract/errors.js";
import { toolkits, type Toolkit } from "../../test/witness/spec.js";
import { clean, exec, look, up, witness } from "./commands.js";
import { say } from "./host/progress.js";
import { labNames, type DesktopName } from "./protocol.js";
import { defaultPackages, defaultSuite, ensureRoot } from "./root/build.js";
import { packageSets, suites, type PackageSet, type Suite } from "./root/packages.js";

const desktop = new Argument("<desktop>").choices(labNames);

/** npm runs scripts in the package's folder, wherever it was called. */
function callersPath(path: string): string {
  return resolve(process.env.INIT_CWD ?? ".", path);
}

const program = new Command("lab")
  .description("Private desktops to test on")
  .addOption(new Option("--suite <suite>", "the Debian suite; also TRUEPOINT_LAB_SUITE").choices(suites))
  .addOption(new Option("--packages <set>", "what is installed; also TRUEPOINT_LAB_PACKAGES").choices(packageSets))
  .configureHelp({ showGlobalOptions: true })
  .hook("preAction", (lab) => {
    const { suite, packages } = lab.opts<{ suite?: Suite; packages?: PackageSet }>();
    if (packages) process.env.TRUEPOINT_LAB_PACKAGES = packages;
    if (suite) process.env.TRUEPOINT_LAB_SUITE = suite;
  });

program
  .command("build")
  .description("build the root file system ahead of its first use")
  .action(async () => say(await ensureRoot(defaultPackages(), defaultSuite())));

program.command("up").description("keep a desktop up for other commands and tests").addArgument(desktop).action(up);

program
  .command("exec")
  .description("run a command in a desktop's session")
  .addArgument(desktop)
  .argument("<command>")
  .argument("[args...]")
  .action(exec);

program
  .command("look")
  .description("save a picture of a desktop")
  .addArgument(desktop)
  .argument("<file.png>")
  .action((name: DesktopName, file: string) => look(name, callersPath(file)));

program
  .command("witness")
  .description("show a witness app and print its log, until Ctrl-C")
  .addArgument(desktop)
  .addArgument(new Argument("<toolkit>").choices(toolkits))
  .argument("[spec.json]", "by default, one of every control")
  .option("--xwayland", "run it as an X11 client")
  .action((name: DesktopName, toolkit: Toolkit, file: string | undefined, { xwayland }: { xwayland?: boolean }) =>
    witness(name, toolkit, file && callersPath(file), xwayland),
  );

program.command("clean").description("remove everything that the lab has cached").action(clean);

try {
  await program.parseAsync();
} catch (error) {
  say(messageOf(error));
  process.exitCode = 1;
}
