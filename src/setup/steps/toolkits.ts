import { join } from "node:path";
import { ownFile } from "../../installer/changes/file.js";
import { setting } from "../../installer/changes/setting.js";
import type { Host } from "../../installer/host.js";
import type { Step } from "../../installer/step.js";
import { toolkitVariables } from "../../toolkits/variables.js";

const toolkitKey = { schema: "org.gnome.desktop.interface", key: "toolkit-accessibility" };

export function environmentFile(host: Host): string {
  return join(host.config, "environment.d/70-truepoint.conf");
}

export function toolkitsStep(host: Host): Step {
  const lines = ["# Written by truepoint setup.", ...Object.values(toolkitVariables).map((name) => `${name}=1`), ""];
  return {
    id: "toolkits",
    summary: "Turn accessibility on for GTK, Qt, Firefox and Chromium; no screen reader is started",
    changes: [ownFile(host, environmentFile(host), lines.join("\n")), setting(host, toolkitKey, "true")],
    afterwards:
      "Log in again, so that every app gets the accessibility variables. Until then GTK and Qt apps work, and Firefox does once it is restarted.",
  };
}
