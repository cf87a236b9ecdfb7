import { processesNamed } from "../../base/processes.js";
import { sessionBusAddress } from "../../transport/dbus-address.js";
import { Bus, busDaemon } from "../../transport/dbus.js";

const controller = { destination: "org.fcitx.Fcitx5", path: "/controller", interface: "org.fcitx.Fcitx.Controller1" };

/** Whether fcitx5 has an engine on that turns keys into other text, as Pinyin does. Its plain layouts pass keys through. */
export async function fcitxComposes(env: Record<string, string>): Promise<boolean> {
  if (processesNamed(["fcitx5"]).length === 0) return false;
  const bus = await Bus.open(sessionBusAddress(env)).catch(() => null);
  const reply = bus && (await askOwner(bus).catch(() => null));
  bus?.close();
  const engine = reply?.[0] ?? "";
  return engine !== "" && !engine.startsWith("keyboard-");
}

/** The one that runs may be another desktop's, and a call to the well-known name would start a second. */
async function askOwner(bus: Bus): Promise<[string]> {
  const ownerOf = { ...busDaemon, member: "GetNameOwner", signature: "s", body: [controller.destination] };
  const [destination] = await bus.call<[string]>(ownerOf);
  return bus.call<[string]>({ ...controller, destination, member: "CurrentInputMethod" });
}
