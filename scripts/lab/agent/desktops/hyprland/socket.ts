import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { patienceMs } from "../../../protocol.js";

/** Speaks to the socket that `hyprctl` uses, because starting a process is slow under emulation. */
function request(line: string): Promise<string> {
  const { XDG_RUNTIME_DIR, HYPRLAND_INSTANCE_SIGNATURE } = process.env;
  const socket = connect(`${XDG_RUNTIME_DIR}/hypr/${HYPRLAND_INSTANCE_SIGNATURE}/.socket.sock`);
  socket.setTimeout(patienceMs("hyprland"), () => socket.destroy(new Error(`Hyprland did not answer "${line}".`)));
  socket.write(line);
  return text(socket);
}

export async function ask<T>(what: string): Promise<T> {
  return JSON.parse(await request(`j/${what}`)) as T;
}

export async function tell(command: string): Promise<void> {
  const reply = await request(`/${command}`);
  if (reply.trim() !== "ok") throw new Error(`Hyprland answered "${command}" with: ${reply}`);
}
