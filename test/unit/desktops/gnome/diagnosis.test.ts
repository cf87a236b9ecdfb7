import { expect, test } from "vitest";
import metadata from "../../../../gnome-shell-extension/metadata.json" with { type: "json" };
import { diagnose, type ExtensionStatus } from "../../../../src/desktops/gnome/diagnosis.js";
import { protocolVersion, uuid } from "../../../../src/desktops/gnome/protocol.js";

const disabled: ExtensionStatus = {
  info: { state: 2 },
  userExtensionsEnabled: true,
  running: null,
  installed: protocolVersion,
  folder: "/home/o'neil b/x",
};

test("the extension's metadata agrees with the protocol", () => {
  expect(metadata).toMatchObject({ uuid, version: protocolVersion });
});

test.each<[Partial<ExtensionStatus>, RegExp, RegExp]>([
  [{ info: {}, installed: null }, /not installed/, /cp -rT \S+gnome-shell-extension'? '\/home\/o'\\''neil b\/x'/],
  [{}, /is disabled\./, /^Run `gnome-extensions enable/],
  [{ userExtensionsEnabled: false }, /as all extensions are/, /disable-user-extensions false/],
  [{ installed: 0, running: 0 }, /outdated/, /cp -rT/],
  [{ info: { state: 4 } }, /outdated/, /Update truepoint/],
  [{ info: {} }, /new login/, /^Log out/],
  [{ info: { state: 1 }, running: 0 }, /new login/, /^Log out/],
  [{ info: { state: 3, error: "boom" } }, /failed to start: boom/, /cp -rT/],
])("%j", (status, message, fix) => {
  expect(diagnose({ ...disabled, ...status })).toMatchObject({
    kind: "unsupported",
    message: expect.stringMatching(message),
    fix: expect.stringMatching(fix),
  });
});
