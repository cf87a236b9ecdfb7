import { existsSync } from "node:fs";
import { discoverDesktop } from "../desktops/discovery/discover.js";
import { withAppVariables } from "../desktops/discovery/environment.js";
import { setupOf } from "../desktops/registry.js";
import { undoBlock } from "../installer/changes/block.js";
import type { KeptNote } from "../installer/changes/change.js";
import { isAsBefore, undoFile } from "../installer/changes/file.js";
import { undoLink } from "../installer/changes/link.js";
import { undoMembership, undoSetting } from "../installer/changes/setting.js";
import { undoTree } from "../installer/changes/tree.js";
import { scratchFor } from "../installer/files.js";
import type { Host } from "../installer/host.js";
import { type Entry, subjectOf } from "../installer/record.js";
import { Journal } from "./journal.js";
import type { Outcome, Plan } from "./plan.js";
import { reloadUnits } from "./steps/launcher.js";
import { reloadRules } from "./steps/uinput.js";

const isSystems = (entry: Entry): boolean => entry.kind === "file" && entry.root;

/** A change that sudo refused is in the record too, and must not keep a person without root from uninstalling. */
const needsRoot = (entry: Entry): boolean =>
  entry.kind === "file" && entry.root && (!isAsBefore(entry) || existsSync(scratchFor(entry.path)));

/** `stopService` comes first, because a running service turns accessibility on again. */
export function planUninstall(host: Host, userOnly: boolean, stopService: () => Promise<void>): Plan {
  const entries = new Journal(host).record.changes.toReversed();
  const [root, user] = [entries.filter(needsRoot), entries.filter((entry) => !needsRoot(entry))];
  const steps = [
    {
      summary: "Take back the access to /dev/uinput",
      root: "These files are in a folder that only root can change.",
      changes: userOnly ? [] : root.map(describe),
    },
    {
      summary: "Stop the service, and undo what setup did in your home",
      root: null,
      changes: user.filter((entry) => !isSystems(entry)).map(describe),
    },
  ];
  const left = userOnly ? root.map((entry) => `${subjectOf(entry)} stays, because removing it needs root.`) : [];

  async function carryOut(): Promise<Outcome> {
    const journal = new Journal(host);
    const kept: KeptNote[] = [];
    const undoAll = async (list: Entry[]): Promise<void> => {
      for (const entry of list) {
        kept.push(await undo(host, entry));
        journal.forget(entry);
      }
    };
    const afterwards: string[] = [];
    if (!userOnly && root.length > 0) {
      await undoAll(root);
      await host.asRoot(reloadRules);
      afterwards.push("Your access to /dev/uinput ends with the next reboot.");
    }
    if (user.length > 0) {
      await stopService();
      // The command itself goes last, so that an interrupted run can be repeated.
      const last = (entry: Entry): boolean => entry.kind === "tree" || subjectOf(entry) === host.launcher;
      await undoAll(user.filter((entry) => !last(entry)));
      await reloadUnits(host);
      const running = await discoverDesktop(host.env).catch(() => null);
      if (running) await (await setupOf(running.kind)).afterUninstall?.(withAppVariables(running));
      await undoAll(user.filter(last));
      afterwards.push("Apps keep accessibility on until you log in again. Take truepoint out of your MCP hosts.");
    }
    journal.tidy();
    return { left: [...left, ...kept.filter((each) => each !== null)], afterwards };
  }
  return { steps: steps.filter(({ changes }) => changes.length > 0), left, carryOut };
}

function describe(entry: Entry): string {
  const subject = subjectOf(entry);
  switch (entry.kind) {
    case "file":
      return `${entry.before ? "restore the earlier" : "remove"} ${subject}`;
    case "block":
      return `remove the marked lines from ${subject}`;
    case "link":
    case "tree":
      return `remove ${subject}`;
    case "setting":
      return `set ${subject} back to ${entry.before}`;
    case "member":
      return entry.added ? `take ${entry.member} out of ${subject}` : `put ${entry.member} back in ${subject}`;
  }
}

function undo(host: Host, entry: Entry): KeptNote | Promise<KeptNote> {
  switch (entry.kind) {
    case "file":
      return undoFile(host, entry);
    case "block":
      return undoBlock(entry);
    case "link":
      return undoLink(entry);
    case "tree":
      return undoTree(entry);
    case "setting":
      return undoSetting(host, entry);
    case "member":
      return undoMembership(host, entry);
  }
}
