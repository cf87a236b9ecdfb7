import { processesNamed } from "../../base/processes.js";
import { sessionBusAddress } from "../../transport/dbus-address.js";
import { Bus } from "../../transport/dbus.js";

const controller = { destination: "org.fcitx.Fcitx5", path: "/controller", interface: "org.fcitx.Fcitx.Controller1" };

/** Whether fcitx5 has an engine on that turns keys into other text, as Pinyin does. Its plain layouts pass keys through. */
export async function fcitxComposes(env: Record<string, string>): Promise<boolean> {
  // Asking the bus would start it.
  if (processesNamed(["fcitx5"]).length === 0) return false;
  const bus = await Bus.open(sessionBusAddress(env)).catch(() => null);
  const reply = await bus?.call<[string]>({ ...controller, member: "CurrentInputMethod" }).catch(() => null);
  bus?.close();
  const engine = reply?.[0] ?? "";
  return engine !== "" && !engine.startsWith("keyboard-");
}
