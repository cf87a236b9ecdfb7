import fc from "fast-check";
import { existsSync, linkSync, lstatSync, readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { flag, Machine } from "./home.js";

const file = ".config/chromium-flags.conf";

/** The flags as Arch's launchers read them. Chromium itself trims each. */
const flagsOf = (text: string) =>
  text
    .split("\n")
    .filter((line) => !line.startsWith("#"))
    .flatMap((line) => line.split(/\s+/))
    .filter(Boolean);

test.for<[string, string | Buffer]>([
  ["is plain", "--a\n--b=1\n"],
  ["is empty", ""],
  ["lacks its last newline", "--a\n--b=1"],
  ["has CRLF", "--a\r\n--b=1\r\n"],
  ["has CRLF, and none at its end", "--a\r\n--b=1"],
  ["ends in a comment without a newline", "--a\n# why"],
  ["has the flag in a comment", `# ${flag}\n--a\n`],
  ["has a longer flag that starts the same", `${flag}-not\n`],
  ["has a byte order mark", "\ufeff--a\n"],
  ["is Latin-1", Buffer.from("# caf\xe9\n--a\n", "latin1")],
  ["has blank lines at its end", "--a\n\n\n"],
])("a flags file that %s gains the flag once, and gets its bytes back", async ([, content]) => {
  const machine = new Machine();
  machine.write(file, content, 0o640);
  const [before, flags] = [machine.files(), flagsOf(machine.read(file))];
  await machine.install();
  expect(flagsOf(machine.read(file))).toEqual([...flags, flag]);
  expect(readFileSync(machine.at(file)).subarray(0, Buffer.from(content).length)).toEqual(Buffer.from(content));
  expect(/(?<!\r)\n/.test(machine.read(file))).toBe(!content.includes("\r"));
  expect(statSync(machine.at(file)).mode & 0o777).toBe(0o640);
  expect((await machine.install()).steps).toEqual([]);
  await machine.uninstall();
  expect(machine.files()).toEqual(before);
});

test.for([`${flag}\n`, `--a\r\n${flag}\r\n`, `--a ${flag} --b`, `  ${flag}=complete # mine\n`, `"${flag}"\n`])(
  "the flag is already there in %j, and stays the person's",
  async (content) => {
    const machine = new Machine();
    machine.write(file, content);
    expect((await machine.install()).left).toEqual([]);
    expect(machine.read(file)).toBe(content);
    await machine.uninstall();
    expect(machine.read(file)).toBe(content);
  },
);

test.for<[string, string | Buffer, number, RegExp]>([
  ["is UTF-16", Buffer.from("\ufeff--a\r\n", "utf16le"), 0o644, /UTF-16.*Save it as UTF-8/],
  ["is read-only", "--a\n", 0o444, /is read-only\. Add --force-renderer-accessibility to it yourself/],
  ["turns accessibility off", "--disable-renderer-accessibility\n", 0o644, /has --disable-renderer-accessibility/],
  ["has lost our end mark", "# truepoint: begin\n--mine\n", 0o644, /has lost its line/],
])("a flags file that %s is left alone, and setup says why", async ([, content, mode, why]) => {
  const machine = new Machine();
  machine.write(file, content, mode);
  expect((await machine.install()).left).toEqual([expect.stringMatching(why)]);
  expect(readFileSync(machine.at(file))).toEqual(Buffer.from(content));
});

test("links stay links: to dotfiles, from two browsers to one file, hard, and to a file that is yet to be", async () => {
  const machine = new Machine();
  machine.write("dotfiles/flags", "--a\n");
  machine.link(file, "../dotfiles/flags");
  machine.link(".config/brave-flags.conf", "chromium-flags.conf");
  machine.write("dotfiles/code", "--b\n");
  linkSync(machine.at("dotfiles/code"), machine.at(".config/code-flags.conf"));
  machine.link(".config/electron-flags.conf", "../dotfiles/electron");
  machine.program("electron39", "# reads electron-flags.conf");
  const before = machine.files();
  await machine.install();
  const flags = ["flags", "code", "electron"].map((name) => flagsOf(machine.read(`dotfiles/${name}`)));
  expect(flags).toEqual([["--a", flag], ["--b", flag], [flag]]);
  expect(lstatSync(machine.at(file)).isSymbolicLink()).toBe(true);
  await machine.uninstall();
  expect(machine.files()).toEqual(before);
});

test("a flags file is made only for a launcher that reads it and skips comments", async () => {
  const machine = new Machine();
  machine.program("chromium", "exec real $(grep -v '^#' ~/.config/chromium-flags.conf)");
  machine.program("google-chrome-stable", "exec real $(cat ~/.config/chrome-flags.conf)");
  machine.program("brave", "exec real");
  await machine.install();
  expect(flagsOf(machine.read(file))).toEqual([flag]);
  expect(["chrome", "brave"].filter((name) => existsSync(machine.at(`.config/${name}-flags.conf`)))).toEqual([]);
});

test.for<[string, (text: string) => string, string]>([
  ["adds a line after ours", (text) => `${text}--b\n`, "--a\n--b\n"],
  ["adds a line before ours", (text) => `--b\n${text}`, "--b\n--a"],
  ["adds a line between the marks", (text) => text.replace(flag, `${flag}\n--b`), "--a\n--b\n"],
  ["comments the flag out", (text) => text.replace(flag, `#${flag}`), `--a\n#${flag}\n`],
  ["saves it with CRLF", (text) => text.replaceAll("\n", "\r\n"), "--a"],
  ["deletes the end mark", (text) => text.replace("# truepoint: end", "--b"), "--a\n--b\n"],
])("when the person %s, setup changes nothing and uninstall keeps it", async ([, change, expected]) => {
  const machine = new Machine();
  machine.write(file, "--a");
  await machine.install();
  machine.edit(file, change);
  expect((await machine.install()).steps).toEqual([]);
  await machine.uninstall();
  expect(machine.read(file)).toBe(expected);
});

test("after an update has replaced the file, the flag comes back, and uninstall leaves the new file", async () => {
  const machine = new Machine();
  machine.write(file, "--old");
  await machine.install();
  machine.write(file, "--new\n");
  await machine.install();
  expect(flagsOf(machine.read(file))).toEqual(["--new", flag]);
  await machine.uninstall();
  expect(machine.read(file)).toBe("--new\n");
});

test("any bytes come back", async () => {
  const machine = new Machine();
  const piece = fc.oneof(
    fc.constantFrom("\n", "\r", "\r\n", "#", " "),
    fc.integer({ min: 1, max: 255 }).map(String.fromCharCode),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece), async (pieces) => {
      const bytes = Buffer.from(pieces.join(""), "latin1");
      machine.write(file, bytes);
      await machine.install();
      expect(flagsOf(machine.read(file))).toContain(flag);
      await machine.uninstall();
      expect(readFileSync(machine.at(file))).toEqual(bytes);
    }),
    { numRuns: 25, examples: [[["a", "\r"]]] },
  );
});
