import { spawn } from "node:child_process";
import { watchDesktop } from "../watch/watch.js";
import { untilUnwanted } from "./long-commands.js";

export interface WatchFlags {
  control?: boolean;
  port?: number;
  open: boolean;
}

export async function runWatch(
  name: string,
  { control = false, port = 0, open }: WatchFlags,
  json: boolean,
): Promise<void> {
  const signal = untilUnwanted();
  const onReady = (url: string): void => {
    console.log(json ? JSON.stringify({ url }) : url);
    console.error(
      control ? "You have control, and the agent is paused. Ctrl-C hands it back." : "Ctrl-C ends the live view.",
    );
    if (open && (process.env.WAYLAND_DISPLAY || process.env.DISPLAY)) openInBrowser(url);
  };
  await watchDesktop(process.env, name, { control, port, signal, onReady });
  if (!signal.aborted) console.error(`The desktop ${name} has stopped.`);
}

function openInBrowser(url: string): void {
  const failed = (): void => console.error("No browser could be started. Open the address yourself.");
  const env = { ...process.env, TRUEPOINT_DESKTOP: undefined };
  spawn("gio", ["open", url], { env, stdio: "ignore", detached: true })
    .on("error", failed)
    .on("exit", (status) => status === 0 || failed())
    .unref();
}
