import { basename } from "node:path";
import { ancestorsOf, commandLineOf, processName } from "../../base/processes.js";

/**
 * Programs that take the keyboard with a layer and end when it closes, each with the short option of its password mode.
 * vicinae and hyprlauncher are left out: they keep running, so their process does not show that they are on screen.
 */
export const launchers: ReadonlyMap<string, RegExp | null> = new Map([
  ["fuzzel", null],
  ["rofi", null],
  ["wofi", /^-[a-zA-Z]*P/],
  ["tofi", null],
  ["tofi-run", null],
  ["tofi-drun", null],
  ["bemenu", /^-[a-zA-Z]*x/],
  ["bemenu-run", /^-[a-zA-Z]*x/],
  ["wmenu", /^-[a-zA-Z]*P/],
  ["wmenu-run", /^-[a-zA-Z]*P/],
  ["walker", /^-[a-zA-Z]*x/],
  ["anyrun", null],
  ["wlogout", null],
  ["slurp", null],
]);

/** Programs that exist to ask for a password, such as `pinentry-bemenu` or a script named `rofi-askpass`. */
export const promptProgram = /pinentry|askpass|wayprompt/i;

/** Long options such as `--password` and tofi's `--hide-input`, or the text of a prompt. */
const passwordArgument = /pass(word|phrase)|hide-input/i;

/** Whether a process is in a launcher's password mode, or is or works for a pinentry or an askpass. */
export function asksForPassword(pid: number): boolean {
  const shortOption = launchers.get(processName(pid) ?? "");
  const inPasswordMode = commandLineOf(pid).some((word) => passwordArgument.test(word) || shortOption?.test(word));
  return inPasswordMode || ancestorsOf(pid).some(isPromptProgram);
}

function isPromptProgram(pid: number): boolean {
  // A script's name comes second, after its interpreter.
  return commandLineOf(pid)
    .slice(0, 2)
    .some((word) => promptProgram.test(basename(word)));
}

/** The text of a `grab` that the guard knows for a password prompt. */
export function passwordPromptOf(name: string): string {
  return `a password prompt of ${name}`;
}
