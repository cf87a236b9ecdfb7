import type { Environment, Lab } from "../../lab/index.js";
import type { AppToolkit } from "./apps.js";
import type { Files } from "./settings.js";

export const home = "/tmp/survey-home";

export async function environmentOf(lab: Lab, toolkit: AppToolkit): Promise<Environment> {
  const output = async (command: string, ...args: string[]): Promise<string> => (await lab.run(command, args)).stdout;
  const getAddress = ["--user", "call", "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress"];
  // Without this property, Qt 5 may start its bridge before it knows the bus. The lab's XWayland lacks it.
  if (toolkit === "qt5") {
    const address = (await output("busctl", ...getAddress)).split('"')[1] ?? "";
    await lab.run("xprop", ["-root", "-f", "AT_SPI_BUS", "8s", "-set", "AT_SPI_BUS", address]);
  }
  return {
    HOME: home,
    // dconf's service would keep an app's settings from one round to the next.
    GSETTINGS_BACKEND: "keyfile",
    // Lists of fonts and plug-ins are slow to make.
    XDG_CACHE_HOME: "/tmp/survey-cache",
    // The lab has no system bus, without which some apps give up.
    DBUS_SYSTEM_BUS_ADDRESS: (await output("printenv", "DBUS_SESSION_BUS_ADDRESS")).trim(),
    QT_QPA_PLATFORM: lab.name.startsWith("x11") ? "xcb" : "wayland",
  };
}

/** A spinner would keep its app from ever being idle. */
export const stillCss = "spinner, spinner * { animation: none; }\n";
const opened = ["x-scheme-handler/http", "x-scheme-handler/https", "x-scheme-handler/help", "text/html", "text/plain"];

export function gtkSettings(animations: boolean): Files {
  const ini = `[Settings]\ngtk-cursor-blink=0\ngtk-enable-animations=${Number(animations)}\n`;
  const keyfile = [
    "[org/gnome/desktop/interface]",
    "toolkit-accessibility=true",
    "cursor-blink=false",
    `enable-animations=${animations}`,
    "[org/gnome/epiphany]",
    "ask-for-default=false\n",
  ];
  return {
    ".config/glib-2.0/settings/keyfile": keyfile.join("\n"),
    ".config/gtk-3.0/settings.ini": ini,
    ".config/gtk-4.0/settings.ini": ini,
  };
}

const commonFiles = {
  ".config/gtk-3.0/gtk.css": stillCss,
  ".config/gtk-4.0/gtk.css": stillCss,
  ".config/kdeglobals": "[KDE]\nCursorBlinkRate=0\n[Icons]\nTheme=breeze\n",
  // With these a link can be clicked like any control, and starts no browser.
  ".config/mimeapps.list": `[Default Applications]\n${opened.map((type) => `${type}=nothing.desktop\n`).join("")}`,
  ".local/share/applications/nothing.desktop": "[Desktop Entry]\nType=Application\nName=Nothing\nExec=true %u\n",
};

/** Makes the home folder anew, with these files in it. */
export async function freshHome(lab: Lab, files: Files): Promise<void> {
  await lab.run("rm", ["-rf", home]);
  const all = Object.entries({ ...commonFiles, ...files });
  await Promise.all(all.map(([path, text]) => lab.writeFile(`${home}/${path}`, text)));
  // A list that is sorted by time must have one order.
  await lab.run("find", [home, "-exec", "touch", "-d", "2020-06-15 12:00", "{}", "+"]);
}
