import Gio from "gi://Gio";
import { getKeyboardManager } from "resource:///org/gnome/shell/misc/keyboardManager.js";
import { getInputSourceManager } from "resource:///org/gnome/shell/ui/status/keyboard.js";
import type { Methods } from "../src/desktops/gnome/protocol.js";
import { seat } from "./input.js";

export function keyboard(): Methods["keyboard"]["gives"] {
  const keymap = seat().get_keymap();
  return {
    // GNOME 49 added the first.
    group: keymap.get_layout_index?.() ?? getKeyboardManager().currentLayout?.groupIndex ?? 0,
    capsLock: keymap.get_caps_lock_state(),
    numLock: keymap.get_num_lock_state(),
    composing: getInputSourceManager().currentSource?.type === "ibus",
  };
}

export function mouse(): Methods["mouse"]["gives"] {
  const settings = new Gio.Settings({ schema_id: "org.gnome.desktop.peripherals.mouse" });
  return { leftHanded: settings.get_boolean("left-handed"), naturalScroll: settings.get_boolean("natural-scroll") };
}
