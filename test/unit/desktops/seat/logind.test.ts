import { afterEach, expect, test, vi } from "vitest";
import { Logind } from "../../../../src/desktops/seat/logind.js";
import { Bus } from "../../../../src/transport/dbus.js";

afterEach(() => vi.restoreAllMocks());

function session(properties: Record<string, unknown>, monitor: string) {
  const property = async ({ path }: { path: string }, name: string) => {
    if (path !== "/org/freedesktop/login1/session/_312") throw new Error("no such object");
    return { Seat: ["seat0", "/"], Active: true, LockedHint: false, ...properties }[name];
  };
  vi.spyOn(Bus, "open").mockResolvedValue({ property } as unknown as Bus);
  return new Logind({ XDG_SESSION_ID: "12" }, async () => [{ name: monitor }]);
}

test("a desktop in the background of its seat is refused", async () => {
  const logind = session({ Active: false }, "eDP-1");
  await expect(logind.requireInFront()).rejects.toMatchObject({ kind: "screen_locked" });
  expect(await logind.inactiveBecause()).toMatch(/another session/);
});

test("the session's state counts only for a desktop that drives real monitors", async () => {
  expect(await session({ LockedHint: true }, "HDMI-A-1").lockedHint()).toBe(true);
  const headless = session({ LockedHint: true, Active: false }, "HEADLESS-1");
  expect(await headless.lockedHint()).toBe(false);
  await headless.requireInFront();
});

test("uinput is not for a second seat", async () => {
  expect(await session({ Seat: ["seat1", "/"] }, "DP-1").inactiveBecause()).toMatch(/seat1/);
});
