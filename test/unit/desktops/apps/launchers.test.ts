import { expect, test, vi } from "vitest";
import { asksForPassword } from "../../../../src/desktops/apps/launchers.js";

/** The command lines of a process and its ancestors, with the index for a pid. */
let family: string[] = [];

vi.mock("../../../../src/base/processes.js", () => ({
  ancestorsOf: () => [...family.keys()],
  commandLineOf: (pid: number) => family[pid].split(" "),
  processName: (pid: number) => family[pid].split(" ")[0],
}));

test.for<[string[], boolean]>([
  [["fuzzel --dmenu -x 10", "sway"], false],
  [["rofi -show drun", "sh -c rofi"], false],
  [["fuzzel --dmenu --password"], true],
  [["rofi -dmenu -password"], true],
  [["tofi --hide-input=true"], true],
  [["wmenu -iP"], true],
  [["bemenu -x indicator"], true],
  [["wofi --dmenu --prompt Passphrase"], true],
  [["rofi -dmenu", "bash /usr/bin/pinentry-rofi", "gpg-agent"], true],
  [["fuzzel --dmenu", "sh /home/me/bin/askpass.sh", "sudo -A true"], true],
  [["wayprompt"], true],
])("whether %j asks for a password: %s", ([commands, asks]) => {
  family = commands;
  expect(asksForPassword(0)).toBe(asks);
});
