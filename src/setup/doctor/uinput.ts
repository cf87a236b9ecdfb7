import { closeSync } from "node:fs";
import type { StatusResult } from "../../contract/results/observe.js";
import { openUinputNode } from "../../input/uinput/access.js";
import { attempt, type Check, fail, ok, warn } from "../../installer/check.js";

/** The service knows whether uinput would reach this desktop. Without it, only the device can be tried. */
export async function checkUinput(input: StatusResult["input"] | null): Promise<Check> {
  const check = input ? fromService(input) : await attempt("uinput", openDevice, warn);
  const mended = /70-truepoint-uinput\.rules &&|modules-load\.d/.test(check.fix ?? "");
  return mended ? { ...check, fix: `Run \`truepoint setup\`. By hand: ${check.fix}` } : check;
}

function fromService({ channel, problem }: StatusResult["input"]): Check {
  if (!problem) return ok("uinput", "Raw input goes through /dev/uinput.");
  if (!channel) return fail("uinput", problem.message, problem.fix ?? "Mend the findings above.");
  const message = `${problem.message} Raw input goes through the desktop's own channel, ${channel}.`;
  return problem.fix === null ? ok("uinput", message) : warn("uinput", message, problem.fix);
}

function openDevice(): Check {
  closeSync(openUinputNode());
  return ok("uinput", "/dev/uinput can be opened.");
}
