import { expect, test, vi } from "vitest";
import { type Clipboard, waylandClipboard, x11Clipboard } from "../../../../src/desktops/clipboard/clipboard.js";
import { type Format, secretMark, type SelectionAccess } from "../../../../src/desktops/clipboard/access.js";
import { offerText, restoreContent, saveContent } from "../../../../src/desktops/clipboard/save-restore.js";
import { withClipboard } from "../../../../src/operations/keyboard/paste.js";

const format = (type: string, text: string): Format => ({ type, data: Buffer.from(text) });
const earlier = [format("text/html", "<b>a</b>"), format("UTF8_STRING", "a")];

class FakeSelection implements SelectionAccess {
  lastRequestAt = -Infinity;
  content: readonly Format[] = earlier;
  ours = false;
  types = async () => this.content.map(({ type }) => type);
  read = async (type: string) => this.content.find((each) => each.type === type) ?? null;
  offer = async (content: readonly Format[]) => void Object.assign(this, { content, ours: true });
  owns = async () => this.ours;
  released = async () => {};
  close() {}
}

test.each([
  ["Wayland", waylandClipboard({ XDG_RUNTIME_DIR: "/nonexistent", WAYLAND_DISPLAY: "wayland-0" })],
  ["X11", x11Clipboard({ DISPLAY: ":59998", XAUTHORITY: "/nonexistent" })],
])("a clipboard on %s that cannot be reached is not an empty one", async (_, clipboard) => {
  await expect(clipboard.types("clipboard")).rejects.toMatchObject({ sent: "no" });
});

test.each([
  ["holds a password", async () => ["text/plain", secretMark]],
  ["cannot be listed", () => Promise.reject(new Error("cannot be listed"))],
])("a clipboard that %s is left alone", async (message, types) => {
  const clipboard: Clipboard = { types, lend: vi.fn() };
  await expect(withClipboard(clipboard, "clipboard", "é", vi.fn())).rejects.toThrow(message);
  expect(clipboard.lend).not.toHaveBeenCalled();
});

test("an owner that gives none of its formats is not taken for an empty clipboard", async () => {
  const access = Object.assign(new FakeSelection(), { read: async () => null });
  await expect(saveContent(access)).rejects.toThrow("cannot be read");
});

test("content whose owner changes while it is read is read again", async () => {
  const access: SelectionAccess = new FakeSelection();
  vi.spyOn(access, "read").mockResolvedValueOnce(format("text/html", "old")).mockResolvedValueOnce("changed");
  expect(await saveContent(access)).toEqual(earlier);
});

const copied = [format("UTF8_STRING", "new")];
test.each([
  ["a clipboard manager has taken over the text", [format("UTF8_STRING", "é")], earlier],
  ["the clipboard has been emptied", [], earlier],
  ["the person has copied something", copied, copied],
])("during a paste, %s", async (_, content, expected) => {
  const access = new FakeSelection();
  const saved = await saveContent(access);
  await offerText(access, "é");
  Object.assign(access, { content, ours: false });
  await restoreContent(access, saved, "é");
  expect(access.content).toEqual(expected);
});
