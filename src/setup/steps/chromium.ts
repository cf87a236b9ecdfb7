import { basename, join } from "node:path";
import { readText } from "../../base/files.js";
import { shellWord } from "../../base/shell.js";
import { parseFields, splitExec } from "../../desktops/apps/desktop-file.js";
import { markedBlock } from "../../installer/changes/block.js";
import { type Change, done, left } from "../../installer/changes/change.js";
import { ownFile } from "../../installer/changes/file.js";
import type { Host } from "../../installer/host.js";
import { entryFor } from "../../installer/record.js";
import type { Step } from "../../installer/step.js";
import { chromiumFlag as flag } from "../../toolkits/variables.js";
import { chromiumEntries, type ChromiumEntry, flagsFiles, withOptions } from "../chromium-apps.js";
import { omarchyFolder } from "./omarchy.js";

export function chromiumStep(host: Host): Step {
  return {
    id: "chromium",
    summary: `Start Chromium-family browsers and Electron apps with ${flag}`,
    changes: [...flagsFiles(host).map(flagIn), ...chromiumEntries(host).flatMap((entry) => startWithFlag(host, entry))],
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

/**
 * Omarchy starts the default browser, and its web apps, by the first word of the entry's command. So there that word is a
 * script which adds the flag. It has the browser's name, by which Omarchy tells which browser it is.
 */
function startWithFlag(host: Host, entry: ChromiumEntry): Change[] {
  const script = join(host.data, "truepoint-browsers", basename(entry.program));
  if (!entry.isPlainBrowser || !omarchyFolder(host) || !/^[\w./-]+$/.test(script)) return [entryWithFlag(host, entry)];
  const { command } = splitExec(parseFields(entry.text).get("Exec") ?? "");
  const text = entry.text.replace(/^(Exec *= *)(\S+)/gm, (line, key: string, word) =>
    word === command ? key + script : line,
  );
  const lines = ["#!/bin/sh", "# Written by truepoint setup.", `exec ${shellWord(entry.program)} ${flag} "$@"`, ""];
  return [ownFile(host, script, lines.join("\n"), { mode: 0o755 }), entryWithFlag(host, { ...entry, text })];
}

/** A desktop entry in the person's folder takes the place of the system's. */
function entryWithFlag(host: Host, { id, source, text, program }: ChromiumEntry): Change {
  const path = join(host.data, "applications", `${id}.desktop`);
  return (record) => {
    const theirs = entryFor(record, "file", path) ? null : readText(path);
    if (commandsHaveFlag(theirs ?? text)) return done;
    if (theirs !== null) return left(`${path} is your own. Add ${flag} to its Exec lines.`);
    const flagged = withOptions(text, flag);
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
