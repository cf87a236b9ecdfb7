import { appendFileSync, chmodSync, mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import type { JournalEntry } from "../../../../src/contract/journal.js";
import { appendToJournal } from "../../../../src/service/record/journal-file.js";
import { JournalReader } from "../../../../src/service/record/journal-reader.js";
import { recordFolder } from "../../../../src/service/record/places.js";

const entry = (number: number, desktop = "wayland-1"): JournalEntry => ({
  ...{ version: 1, time: new Date(number * 1000).toISOString(), durationMs: number, desktop, client: "cli", pid: 1 },
  ...{ operation: "click", details: [], points: [], effect: "confirmed" },
});
const numbers = (entries: JournalEntry[]) => entries.map(({ durationMs }) => durationMs);

function home() {
  const env = { HOME: mkdtempSync(join(tmpdir(), "truepoint-")) };
  onTestFinished(() => rmSync(env.HOME, { recursive: true }));
  return { env, folder: recordFolder(env), file: join(recordFolder(env), "journal.jsonl") };
}

test("it stays within its limit, keeps the latest acts, and a follower misses none", () => {
  const { env, folder } = home();
  const follower = new JournalReader(env);
  const followed: JournalEntry[] = [];
  for (let number = 0; number < 500; number++) {
    appendToJournal(folder, entry(number), 10_000);
    if (number % 7 === 0) followed.push(...follower.read());
  }
  expect(numbers([...followed, ...follower.read()])).toEqual([...Array(500).keys()]);
  const sizes = readdirSync(folder).map((name) => statSync(join(folder, name)).size);
  expect(sizes.reduce((a, b) => a + b)).toBeLessThan(10_300);
  expect(numbers(new JournalReader(env).read()).slice(-25)).toEqual([...Array(500).keys()].slice(-25));
});

test("only its owner can read it, even after its mode was changed", () => {
  const { folder, file } = home();
  appendToJournal(folder, entry(1));
  expect([folder, file].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
  chmodSync(file, 0o644);
  appendToJournal(folder, entry(2));
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

test("half a line, or one of a later version, costs no other", () => {
  const { env, folder, file } = home();
  appendToJournal(folder, entry(1));
  appendFileSync(file, `${JSON.stringify({ ...entry(2), version: 2 })}\n{"version":1,"ti`);
  appendToJournal(folder, entry(3));
  const reader = new JournalReader(env);
  expect([numbers(reader.read()), reader.skipped]).toEqual([[1, 3], 2]);
});

test("a reader gives one desktop's acts, also where its shell has a state folder of its own", () => {
  const { env, folder } = home();
  const shell = { ...env, XDG_STATE_HOME: join(env.HOME, "state") };
  expect(new JournalReader(shell).read()).toEqual([]);
  appendToJournal(folder, entry(1, "work"));
  appendToJournal(recordFolder(shell), entry(2, "work"));
  appendToJournal(folder, entry(3));
  expect(numbers(new JournalReader(shell, "work").read())).toEqual([1, 2]);
});
