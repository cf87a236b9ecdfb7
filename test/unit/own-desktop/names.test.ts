import { beforeEach, expect, test, vi } from "vitest";
import { discoverDesktop } from "../../../src/desktops/discovery/discover.js";
import { desktopFolder } from "../../../src/desktops/own/folders.js";
import { connect, startDesktop, stopDesktop } from "../../../src/index.js";

const runtime = "/nonexistent/runtime";
const invalid = { kind: "invalid_arguments" };
beforeEach(() => void vi.stubEnv("XDG_RUNTIME_DIR", runtime));

test.for(["", "..", "a/b", "-x", "a b", "büro", "a\n", "a".repeat(25), null, 5])(
  "%j is no name, and never means the person's desktop",
  async (name) => {
    await expect(startDesktop(name as string)).rejects.toMatchObject(invalid);
    await expect(stopDesktop(name as string)).rejects.toMatchObject(invalid);
    await expect(connect({ desktop: name as string })).rejects.toMatchObject(invalid);
    await expect(
      discoverDesktop({ XDG_RUNTIME_DIR: runtime, TRUEPOINT_DESKTOP: name as string }),
    ).rejects.toMatchObject(invalid);
  },
);

test.for([
  { size: "big" },
  { size: "100x100" },
  { size: "9000x800" },
  { scale: 0 },
  { scale: Number.NaN },
  { width: 800 },
])("%j is refused before anything starts", async (options) =>
  expect(startDesktop("work", options)).rejects.toMatchObject(invalid),
);

test("a desktop that does not run is named, with the command that starts it", async () => {
  const error = { kind: "no_desktop", fix: expect.stringContaining("desktop start work") };
  await expect(connect({ desktop: "work" })).rejects.toMatchObject(error);
  await expect(stopDesktop("work")).rejects.toMatchObject(error);
});

test("a runtime directory that is too long for sockets is refused", async () => {
  vi.stubEnv("XDG_RUNTIME_DIR", `${runtime}/${"x".repeat(60)}`);
  await expect(startDesktop("work")).rejects.toMatchObject({ ...invalid, message: expect.stringContaining("sockets") });
});

test("a program on one own desktop finds the others", () => {
  const inside = { XDG_RUNTIME_DIR: desktopFolder({ XDG_RUNTIME_DIR: runtime }, "one") };
  expect(desktopFolder(inside, "two")).toBe(`${runtime}/truepoint/desktops/two`);
});
