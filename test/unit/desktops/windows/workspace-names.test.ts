import fc from "fast-check";
import { expect, test } from "vitest";
import { dispatchersFor } from "../../../../src/desktops/hyprland/dispatch.js";
import { quotedWorkspace } from "../../../../src/desktops/sway/windows.js";

const lua = dispatchersFor('{"configProvider": "lua"}');

test("a workspace's name stays one string in a command, or is refused", () => {
  const name = fc.string({ unit: fc.constantFrom(..."ab1 é\"'\\;,$[]\n)-") });
  const commands = [
    [quotedWorkspace, /^"[^"\\;,$\n]+"$/],
    [lua.showWorkspace, /^dispatch hl\.dsp\.focus\(\{ workspace = "[^"\\;[\n]+" \}\)$/],
  ] as const;
  fc.assert(
    fc.property(name, fc.constantFrom(...commands), (text, [write, shape]) => {
      let command: string;
      try {
        command = write(text);
      } catch (error) {
        return void expect(error).toMatchObject({ kind: "invalid_arguments", sent: "no" });
      }
      expect(command).toMatch(shape);
    }),
  );
});

test("a name is never read as an instruction", () => {
  expect(() => quotedWorkspace("back_and_forth")).toThrow("cannot be given");
  expect(["3", "previous", "+1"].map(dispatchersFor("").showWorkspace)).toEqual(
    ["3", "name:previous", "name:+1"].map((selector) => `dispatch workspace ${selector}`),
  );
});
