import type { Command } from "commander";
import { TruepointError } from "../../contract/errors.js";
import { discoverDesktop } from "../../desktops/discover.js";
import { reachService } from "../client/reach.js";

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
      const result = await (await reachService(process.env, "any build")).call({ operation });
      console.log(json ? JSON.stringify(result) : done);
    });
  }
  add("serve", "Run the service in the foreground; other commands start it when they need it").action(
    serveInForeground,
  );
}

async function serveInForeground(): Promise<void> {
  const { serve } = await import("../../service/serve.js");
  const address = await discoverDesktop(process.env);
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
