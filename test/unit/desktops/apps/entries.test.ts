import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { installedEntries, parseEntry, theEntry } from "../../../../src/desktops/apps/entries.js";

const entry = (...lines: string[]) => ["[Desktop Entry]", "Type=Application", ...lines, ""].join("\n");
const files = entry(
  "Name=Files",
  "Name[de]=Dateien",
  "Exec=/usr/bin/nautilus %U",
  "[Desktop Action new]",
  "Name=New Window",
);

test.for([
  ["as it is shipped", files],
  ["with Windows line ends", files.replaceAll("\n", "\r\n")],
  ["with a byte order mark", `\ufeff${files}`],
  ["with a comment, and spaces around the signs", `# Mine\n${files.replaceAll("=", " = ")}`],
])("an entry is read %s", ([, text]) => {
  expect(parseEntry("a.b", "/p", text)).toMatchObject({ names: ["Files", "Dateien"], classes: ["a.b", "nautilus"] });
});

test("the person's entries hide the system's, and a word must mean one app", () => {
  const root = mkdtempSync(join(tmpdir(), "entries "));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const texts = {
    "system/applications/org.gnome.Nautilus.desktop": files,
    "system/applications/kde/files-plus.desktop": entry("Name=Files Plus", "Exec=env A=1 plus"),
    "system/applications/gone.desktop": entry("Name=Gone"),
    "home/applications/gone.desktop": entry("Name=Gone", "Hidden=true"),
  };
  for (const [path, text] of Object.entries(texts)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const entries = installedEntries({ XDG_DATA_HOME: join(root, "home"), XDG_DATA_DIRS: join(root, "system") });
  for (const word of ["files", "Dateien", "nautilus", "org.gnome.Nautilus.desktop"]) {
    expect(theEntry(entries, word).id).toBe("org.gnome.Nautilus");
  }
  expect(theEntry(entries, "plus")).toMatchObject({ id: "kde-files-plus", classes: ["kde-files-plus"] });
  expect(() => theEntry(entries, "fil")).toThrow(expect.objectContaining({ kind: "ambiguous_target" }));
  for (const word of ["gone", "/bin/sh"]) expect(() => theEntry(entries, word)).toThrow("No installed app");
});
