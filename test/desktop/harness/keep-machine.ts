import { bootLab } from "../../../scripts/lab/boot.js";
import { attach, serve } from "../../../scripts/lab/host/keep.js";
import { defaultSuite } from "../../../scripts/lab/root/build.js";

/** In a full run, the virtual machine boots once for all the test files that need it. */
export default async function keepMachine() {
  if (!process.env.TRUEPOINT_LAB_FULL_RUN) return undefined;
  const kept = await attach("hyprland", defaultSuite());
  if (kept) return void kept.close();
  const { lab, session } = await bootLab("hyprland", {});
  const server = await serve("hyprland", defaultSuite(), session.link);
  return async () => {
    server.close();
    await lab.stop();
  };
}
