import { existsSync, realpathSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { type Change, left } from "../../installer/changes/change.js";
import { ownFile } from "../../installer/changes/file.js";
import { readBytes, bytesOf } from "../../installer/files.js";
import type { Host } from "../../installer/host.js";
import { entryFor } from "../../installer/record.js";
import type { Step } from "../../installer/step.js";

/** The folders of the agents that read skills, each with the variable that moves it. `.agents` is shared by several. */
const agentFolders = [
  [".agents"],
  [".claude", "CLAUDE_CONFIG_DIR"],
  [".codex", "CODEX_HOME"],
  [".pi/agent", "PI_CODING_AGENT_DIR"],
] as const;

export function skillStep(host: Host, skill: string): Step {
  const folders = agentFolders
    .map(([usual, variable]) => {
      const moved = variable && host.env[variable];
      return moved && isAbsolute(moved) ? moved : join(host.home, usual);
    })
    .filter((folder) => existsSync(folder))
    .map((folder) => join(folder, "skills"));
  // People link one agent's skills to another's.
  const real = folders.map((folder) => (existsSync(folder) ? realpathSync(folder) : folder));
  const distinct = folders.filter((_, index) => real.indexOf(real[index] ?? "") === index);
  return {
    id: "skill",
    summary: "Install the skill that teaches agents truepoint's command line",
    changes: distinct.map((folder) => skillAt(host, join(folder, "truepoint/SKILL.md"), skill)),
    afterwards: "Agents see the skill from their next session on.",
  };
}

function skillAt(host: Host, path: string, skill: string): Change {
  return (record) => {
    const theirs = entryFor(record, "file", path) ? null : readBytes(path);
    if (theirs === null || theirs === bytesOf(skill)) return ownFile(host, path, skill)(record);
    return left(`${path} is your own. To get this release's version, delete it and run setup again.`);
  };
}
