import type { Selection } from "../clipboard/clipboard.js";
import type { Surface } from "../desktop.js";
import { processName } from "../../base/processes.js";

export interface PasteWay {
  readonly selection: Selection;
  readonly chord: string;
}

/** Matched against the app id and the process's name, since Omarchy gives its terminals ids of their own. */
const terminals =
  /(^|\.)(foot(client)?|alacritty|kitty|ghostty|wezterm(-gui)?|konsole|yakuake|rio|contour|st(-256color)?|tilix|terminator|ptyxis|kgx|console|blackbox|tui\.(float|tile)|[\w-]*terminal[\w-]*)$/i;
const primaryOnly = /^(u?xterm|u?rxvt(-unicode|d)?)$/i;

const namesOf = (window: Surface | null): string[] => [
  window?.app ?? "",
  (window?.pid && processName(window.pid)) || "",
];

export function isTerminal(window: Surface | null): boolean {
  return namesOf(window).some((name) => terminals.test(name) || primaryOnly.test(name));
}

/** How a window pastes. In a terminal, Ctrl+V would go to the program inside. */
export function pasteWay(window: Surface | null, hasTerminalRole: boolean): PasteWay {
  if (namesOf(window).some((name) => primaryOnly.test(name))) return { selection: "primary", chord: "shift+Insert" };
  return { selection: "clipboard", chord: hasTerminalRole || isTerminal(window) ? "ctrl+shift+v" : "ctrl+v" };
}
