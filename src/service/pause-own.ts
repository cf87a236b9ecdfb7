import { spawn } from "node:child_process";
import { builtFile } from "../base/package.js";
import { setStartsPaused } from "../desktops/own/pause.js";
import { runningNames } from "../desktops/own/record.js";

/** The stop button on the person's desktop stops the agents on their own desktops too, as `truepoint pause` does. */
export async function pauseOwnDesktops(env: NodeJS.ProcessEnv): Promise<void> {
  setStartsPaused(env, true);
  for (const name of await runningNames(env)) {
    const words = [builtFile("frontends/cli/main.js"), "pause", "--desktop", name];
    spawn(process.execPath, words, { env, stdio: ["ignore", "ignore", "inherit"] }).on("error", console.error);
  }
}
