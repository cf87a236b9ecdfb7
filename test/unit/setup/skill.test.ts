import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { checkInstalled } from "../../../src/setup/doctor/installed.js";
import { Machine } from "./home.js";

const at = (folder: string) => `${folder}/skills/truepoint/SKILL.md`;
const findings = async (machine: Machine) =>
  (await checkInstalled(machine.host, machine.skill)).filter(({ status }) => status !== "ok");

test("the agents that are there get the skill, doctor notices an old one, and uninstall removes it", async () => {
  const machine = new Machine((root) => ({ CODEX_HOME: `${root}/xdg/codex` }));
  for (const file of [".claude/settings.json", ".pi/agent/skills/other/SKILL.md", "/xdg/codex/config.toml"])
    machine.write(file, "");
  const before = machine.files();
  await machine.install();
  const installed = () => [".claude", ".pi/agent", "/xdg/codex"].map((folder) => machine.read(at(folder)));
  expect(installed()).toEqual(Array(3).fill(machine.skill));
  expect([".agents", ".codex"].filter((folder) => existsSync(machine.at(folder)))).toEqual([]);
  expect(await findings(machine)).toEqual([]);

  machine.skill = "# The next release's";
  expect(await findings(machine)).toMatchObject([{ id: "skill", fix: "Run `truepoint setup`." }]);
  await machine.install();
  expect(installed()).toEqual(Array(3).fill(machine.skill));
  await machine.uninstall();
  expect(machine.files()).toEqual(before);
});

test("two agents that share a folder get one skill, which is kept up to date", async () => {
  const machine = new Machine();
  machine.write(".agents/skills/other/SKILL.md", "");
  machine.link(".claude/skills", "../.agents/skills");
  await machine.install();
  machine.skill = "# The next release's";
  expect((await machine.install()).left).toEqual([]);
  expect(machine.read(at(".claude"))).toBe(machine.skill);
});

test("a skill of that name that is the person's own is left alone", async () => {
  const machine = new Machine();
  machine.write(at(".claude"), "mine");
  expect((await machine.install()).left).toEqual([expect.stringContaining("is your own")]);
  await machine.uninstall();
  expect(machine.read(at(".claude"))).toBe("mine");
});

test("the skill joins a record that the first release wrote, and both are undone", async () => {
  const machine = new Machine();
  machine.write(".claude/settings.json", "");
  const first = JSON.parse(readFileSync(new URL("../installer/undo-1.json", import.meta.url), "utf8"));
  const block = first.changes.find(({ kind }) => kind === "block");
  const flags = ".config/chromium-flags.conf";
  const record = { ...first, changes: [{ ...block, path: machine.at(flags) }], folders: [] };
  machine.write(".local/state/truepoint/undo.json", JSON.stringify(record));
  machine.write(flags, `--a\n# truepoint: begin\n${block.written[0][0]}\n# truepoint: end\n`);
  await machine.install();
  expect(JSON.parse(machine.read(".local/state/truepoint/undo.json")).version).toBe(first.version);
  expect(machine.read(at(".claude"))).toBe(machine.skill);
  await machine.uninstall();
  expect([machine.read(flags).trim(), existsSync(machine.at(".claude/skills"))]).toEqual(["--a", false]);
});
