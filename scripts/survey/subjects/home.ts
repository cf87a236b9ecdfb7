import type { Environment, Lab } from "../../lab/index.js";

export const home = "/tmp/survey-home";

export const homeEnvironment: Environment = {
  HOME: home,
  // dconf's service would keep an app's settings from one round to the next.
  GSETTINGS_BACKEND: "keyfile",
};

const gtkSettings = "[Settings]\ngtk-enable-animations=0\ngtk-cursor-blink=0\n";
/** A spinner would keep its app from ever being idle. */
export const stillCss = "* { animation: none; transition: none; }\n";
const opened = ["x-scheme-handler/http", "x-scheme-handler/https", "x-scheme-handler/help", "text/html", "text/plain"];

const commonFiles = {
  ".config/glib-2.0/settings/keyfile":
    "[org/gnome/desktop/interface]\ntoolkit-accessibility=true\nenable-animations=false\ncursor-blink=false\n",
  ".config/gtk-3.0/settings.ini": gtkSettings,
  ".config/gtk-4.0/settings.ini": gtkSettings,
  ".config/gtk-3.0/gtk.css": stillCss,
  ".config/gtk-4.0/gtk.css": stillCss,
  // With these a link can be clicked like any control, and starts no browser.
  ".config/mimeapps.list": `[Default Applications]\n${opened.map((type) => `${type}=nothing.desktop\n`).join("")}`,
  ".local/share/applications/nothing.desktop": "[Desktop Entry]\nType=Application\nName=Nothing\nExec=true %u\n",
};

/** Makes the home folder anew, with these files in it. */
export async function freshHome(lab: Lab, files: Record<string, string>): Promise<void> {
  await lab.run("rm", ["-rf", home]);
  const all = Object.entries({ ...commonFiles, ...files });
  await Promise.all(all.map(([path, text]) => lab.writeFile(`${home}/${path}`, text)));
}
