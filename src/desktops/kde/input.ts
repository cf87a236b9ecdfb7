import { readText } from "../../base/files.js";
import { TruepointError } from "../../contract/errors.js";
import type { Device } from "../../input/device.js";
import { eiDevice } from "../../input/ei/device.js";
import { libei } from "../../input/ei/libei.js";
import { Sender } from "../../input/ei/sender.js";
import { deviceNames, type MouseSettings } from "../../input/uinput/seat.js";
import { sessionBusAddress, socketOf } from "../../transport/dbus-address.js";
import { DescriptorBus } from "../../transport/dbus-descriptors.js";
import { isAbsent } from "../../transport/dbus.js";
import { replyTimeoutMs, unexpected } from "../ipc/replies.js";
import { ifAbsent, type KwinConnection } from "./connection.js";
import { readLayout } from "./keyboard.js";

const devicesPath = "/org/kde/KWin/InputDevice";
const eis = { path: "/org/kde/KWin/EIS/RemoteDesktop", interface: "org.kde.KWin.EIS.RemoteDesktop" };
const keyboardAndPointer = 0b11;

/** The names of the kernel's devices that KWin reads, by their nodes. A nested or virtual KWin has no such list. */
export async function kernelDevices(kwin: KwinConnection): Promise<Map<string, string>> {
  const manager = { path: devicesPath, interface: "org.kde.KWin.InputDeviceManager" };
  const nodes = await kwin.property<string[]>(manager, "devicesSysNames").catch(ifAbsent([]));
  return new Map(nodes.map((node) => [node, readText(`/sys/class/input/${node}/device/name`)?.trim() ?? ""]));
}

export async function mouseSettings(kwin: KwinConnection): Promise<MouseSettings> {
  const [node] = [...(await kernelDevices(kwin))].findLast(([, name]) => name === deviceNames.pointer) ?? [];
  const setting = (name: keyof MouseSettings): Promise<boolean> =>
    kwin.property({ path: `${devicesPath}/${node}`, interface: "org.kde.KWin.InputDevice" }, name);
  const [leftHanded, naturalScroll] = await Promise.all([setting("leftHanded"), setting("naturalScroll")]);
  return { leftHanded, naturalScroll };
}

/** KWin's emulated input. Its devices last as long as the bus connection that asked for them. */
export async function openEis(kwin: KwinConnection): Promise<Device> {
  // Without the library, nothing would close the descriptor.
  libei();
  const call = { ...eis, destination: await kwin.name(), member: "connectToEIS" };
  const bus = await DescriptorBus.open(socketOf(sessionBusAddress(kwin.env)), replyTimeoutMs);
  try {
    await bus.call({ ...call, signature: "i", body: [keyboardAndPointer] });
    const socket = bus.takeDescriptor();
    if (socket === undefined) throw unexpected("KWin", "no descriptor for emulated input");
    const sender = await Sender.open(socket);
    return {
      ...eiDevice(sender, { pointer: () => kwin.ask("pointer"), layout: () => readLayout(kwin) }),
      get closed() {
        if (sender.closed) bus.close();
        return sender.closed;
      },
      close() {
        sender.close();
        bus.close();
      },
    };
  } catch (cause) {
    bus.close();
    if (!isAbsent(cause)) throw cause;
    throw new TruepointError("input_unavailable", "This KWin offers no emulated input.", {
      fix: "Use KWin 6.3 or later, with its eis plugin.",
      cause,
    });
  }
}
