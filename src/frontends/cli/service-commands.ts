import { type Command, Option } from "commander";
import { TruepointError } from "../../contract/errors.js";
import type { DesktopAddress } from "../../desktops/discovery/address.js";
import { discoverDesktop } from "../../desktops/discovery/discover.js";
import { type Switch, switchAll, switchOne } from "../client/pause.js";

const switches = {
  pause: {
    summary: "Stop every agent at once: cancel its work, release its keys, and refuse acts until resume",
    done: "Paused. `truepoint resume` lets agents act again.",
  },
  resume: { summary: "Let agents act again after a pause", done: "Resumed." },
};

export function addServiceCommands(root: Command, json: boolean): void {
  const add = (name: string, summary: string): Command =>
    root.command(name).description(summary).addHelpText("after", `\nExample:\n  truepoint ${name}`);

  for (const [operation, { summary, done }] of Object.entries(switches)) {
    add(operation, summary).action(async () => {
      const { desktop } = root.opts<{ desktop?: string }>();
      await (desktop === undefined ? switchAll : switchOne)(process.env, operation as Switch);
      console.log(json ? JSON.stringify({ paused: operation === "pause" }) : done);
    });
  }
  add("serve", "Run the service in the foreground; other commands start it when they need it")
    .addOption(new Option("--address <json>").hideHelp())
    .action(({ address }: { address?: string }) =>
      address ? serveInForeground(JSON.parse(address) as DesktopAddress) : restartForDesktop(json),
    );
}

/** Leaves the caller's variables behind, and comes back with `--address`. */
async function restartForDesktop(json: boolean): Promise<never> {
  const { serviceEnvironment } = await import("../../service/environment.js");
  const { restartWith } = await import("../../service/restart.js");
  const address = await discoverDesktop(process.env);
  const args = ["serve", "--address", JSON.stringify(address), ...(json ? ["--json"] : [])];
  return restartWith(args, await serviceEnvironment(address, process.env));
}

async function serveInForeground(address: DesktopAddress): Promise<void> {
  const { serve } = await import("../../service/serve.js");
  const service = await serve(address);
  if (!service) {
    throw new TruepointError("platform", "This desktop already has a service.", {
      fix: "Use it, or end the process that `truepoint status` names.",
    });
  }
  console.error(`Serving the ${address.kind} desktop.`);
  await service.ended;
  process.exit();
}
