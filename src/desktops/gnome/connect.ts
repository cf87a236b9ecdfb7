import { join } from "node:path";
import { pollUntil } from "../../base/time.js";
import { TruepointError } from "../../contract/errors.js";
import { diagnose, extensionFolder, installedProtocol, states } from "./diagnosis.js";
import { ExtensionConnection } from "./connection.js";
import { protocolVersion, socketName } from "./protocol.js";
import type { ExtensionInfo, ShellBus } from "./shell-bus.js";

const transitionMs = 3000;

/** A new connection to the extension, or the reason why there can be none. */
export async function connectToExtension(env: Record<string, string>, shell: ShellBus): Promise<ExtensionConnection> {
  const path = join(env.XDG_RUNTIME_DIR ?? "", socketName(env.WAYLAND_DISPLAY ?? ""));
  let connection = null as ExtensionConnection | null;
  await pollUntil(async () => {
    connection = await ExtensionConnection.open(path);
    if (connection) return true;
    if (await shell.shieldActive()) {
      throw new TruepointError("screen_locked", "The screen is locked.", { fix: "Ask the person to unlock it." });
    }
    return !inTransition(await shell.extensionInfo());
  }, transitionMs);
  connection ??= await ExtensionConnection.open(path);
  if (connection?.protocol === protocolVersion) return connection;
  connection?.close();

  const [info, userExtensionsEnabled] = await Promise.all([shell.extensionInfo(), shell.userExtensionsEnabled()]);
  // The person's own copy takes the place of one that came with the system.
  const folder = extensionFolder(process.env);
  const installed = installedProtocol(folder) ?? (info.path ? installedProtocol(info.path) : null);
  throw diagnose({ info, userExtensionsEnabled, running: connection?.protocol ?? null, installed, folder });
}

/** The shell stops extensions before its shield is down, and starts them only after it is up again. */
function inTransition({ state, enabled }: ExtensionInfo): boolean {
  // GNOME 45 does not say whether an extension is wanted.
  return state !== undefined && enabled !== false && !Object.values<number>(states).includes(state);
}
