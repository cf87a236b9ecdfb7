import { join } from "node:path";
import { readText } from "../../base/files.js";
import { markedBlock } from "../../installer/changes/block.js";
import { type Change, done, left } from "../../installer/changes/change.js";
import { ownFile } from "../../installer/changes/file.js";
import type { Host } from "../../installer/host.js";
import { entryFor } from "../../installer/record.js";
import type { Step } from "../../installer/step.js";
import { chromiumEntries, type ChromiumEntry, flagsFiles } from "../chromium-apps.js";

export const flag = "--force-renderer-accessibility";

export function chromiumStep(host: Host): Step {
  return {
    id: "chromium",
    summary: `Start Chromium-family browsers and Electron apps with ${flag}`,
    changes: [...flagsFiles(host).map(flagIn), ...chromiumEntries(host).map((entry) => entryWithFlag(host, entry))],
    afterwards:
      "Quit browsers and Electron apps entirely, and start them again. Until then clicks in them go raw, and `find` sees nothing there.",
  };
}

/** Whether a word outside any comment is this switch, with or without a value. */
function hasSwitch(text: string, name: string): boolean {
  const words = text.split("\n").flatMap((line) => line.replace(/#.*/s, "").split(/[ \t\r]+/));
  return words.some((word) => word.replace(/^(["'])(.*)\1$/, "$2").split("=")[0] === name);
}

function flagIn(path: string): Change {
  return (record) => {
    const text = readText(path) ?? "";
    const opposite = "--disable-renderer-accessibility";
    if (hasSwitch(text, opposite)) return left(`${path} has ${opposite}. Take it out, and run setup again.`);
    return hasSwitch(text, flag) ? done : markedBlock(path, "#", [flag])(record);
  };
}

/** A desktop entry in the person's folder takes the place of the system's. */
function entryWithFlag(host: Host, { id, source, text, program }: ChromiumEntry): Change {
  const path = join(host.data, "applications", `${id}.desktop`);
  return (record) => {
    const theirs = entryFor(record, "file", path) ? null : readText(path);
    if (commandsHaveFlag(theirs ?? text)) return done;
    if (theirs !== null) return left(`${path} is your own. Add ${flag} to its Exec lines.`);
    const flagged = text.replace(/^(Exec *=.*?)( +(?:@@|--\s|"?%[uUfF]).*)?$/gm, `$1 ${flag}$2`);
    // With TryExec, the copy is hidden once its app is uninstalled.
    const guarded = /^TryExec *=/m.test(text)
      ? flagged
      : flagged.replace(/^Exec *=/m, () => `TryExec=${program}\nExec=`);
    return ownFile(host, path, `# Written by truepoint setup, from ${source}.\n${guarded}`)(record);
  };
}

function commandsHaveFlag(entry: string): boolean {
  return (entry.match(/^Exec *=.*/gm) ?? []).every((line) => line.includes(flag));
}
