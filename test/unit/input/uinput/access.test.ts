import { expect, test } from "vitest";
import { explainRefusal } from "../../../../src/input/uinput/access.js";

test.each([
  ["EACCES", false, null, /module is not loaded/, /modprobe/],
  ["EACCES", true, null, /No udev rule/, /70-truepoint-uinput\.rules/],
  ["EACCES", true, "/etc/udev/rules.d/99-x.rules", /no permission.*99-x/, /73-seat-late/],
  ["ENOENT", true, null, /Cannot open/, /sandbox/],
])("%s, with the module %s and the rule %s", (code, moduleLoaded, ruleFile, message, fix) => {
  expect(explainRefusal({ code }, { moduleLoaded, ruleFile })).toMatchObject({
    kind: "input_unavailable",
    message: expect.stringMatching(message),
    fix: expect.stringMatching(fix),
  });
});
