import { type Command, InvalidArgumentError } from "commander";
import type { DesktopOptions, OwnDesktop } from "../own-desktops.js";
import { number, unmasked } from "./flags.js";
import type { WatchFlags } from "./watch.js";

const desktops = (): Promise<typeof import("../own-desktops.js")> => import("../own-desktops.js");

const lineOf = ({ name, width, height, scale }: OwnDesktop): string => `${name}  ${width}x${height} at scale ${scale}`;

export function addDesktopCommands(root: Command, json: boolean): void {
  const desktop = root
    .command("desktop")
    .description("Give an agent a desktop of its own, without a screen. It shares your files, and is no sandbox")
    .addHelpText("after", "\nExample:\n  truepoint desktop start work\n  truepoint open calculator --desktop work");
  const add = (usage: string, summary: string, example: string): Command =>
    desktop.command(usage).description(summary).addHelpText("after", `\nExample:\n  truepoint desktop ${example}`);
  const print = (result: object, text: string): void => console.log(json ? JSON.stringify(result) : text);

  add("start <name>", "Start a desktop, which runs until it is stopped", "start work --size 1920x1080")
    .option("--size <WxH>", "of its monitor, in physical pixels (default: 1280x800)")
    .option("--scale <N>", "of its monitor (default: 1)", number)
    .action(async (name: string, options: DesktopOptions) => {
      const result = await (await desktops()).startDesktop(name, options);
      print(result, `${result.started ? "Started" : "Already running"}: ${lineOf(result)}`);
    });

  add("list", "List the desktops that run", "list").action(async () => {
    const running = await (await desktops()).listDesktops();
    print({ desktops: running }, running.map(lineOf).join("\n") || "No desktop of an agent's own is running.");
  });

  add("stop <name>", "End a desktop and its apps. What they have not saved is lost", "stop work").action(
    async (name: string) => {
      await (await desktops()).stopDesktop(name);
      print({ stopped: name }, `Stopped ${name}.`);
    },
  );

  add(
    "run <name> <command...>",
    "Run a program on a desktop, and wait for it",
    "run work -- foot --title Notes",
  ).action(async (name: string, command: string[]) =>
    (await import("../../own-desktop/run.js")).runOnDesktop(process.env, name, unmasked(command) as string[]),
  );

  add("watch <name>", "Show a desktop live in your browser, until Ctrl-C", "watch work")
    .option("--control", "let your keys and clicks go in, and pause the agent meanwhile")
    .option("--port <N>", "on 127.0.0.1 (default: any that is free)", port)
    .option("--no-open", "only print the address")
    .action(async (name: string, flags: WatchFlags) => (await import("./watch.js")).runWatch(name, flags, json));
}

function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Expected a number up to 65535.");
}
