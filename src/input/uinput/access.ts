import { constants, existsSync, openSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, TruepointError } from "../../contract/errors.js";

const node = "/dev/uinput";
const ruleFolders = ["/etc/udev/rules.d", "/run/udev/rules.d", "/usr/lib/udev/rules.d"];
const rule = 'KERNEL=="uinput", SUBSYSTEM=="misc", TAG+="uaccess", OPTIONS+="static_node=uinput"';
const applyRules = "sudo udevadm control --reload && sudo udevadm trigger --name-match=uinput";

export interface UinputState {
  readonly moduleLoaded: boolean;
  /** The udev rule that grants access, if there is one. */
  readonly ruleFile: string | null;
}

export function openUinputNode(): number {
  try {
    return openSync(node, constants.O_WRONLY | constants.O_NONBLOCK);
  } catch (error) {
    // The node can exist without its module, so sysfs is asked instead.
    throw explainRefusal(error, { moduleLoaded: existsSync("/sys/class/misc/uinput"), ruleFile: findRule() });
  }
}

export function explainRefusal(cause: unknown, { moduleLoaded, ruleFile }: UinputState): TruepointError {
  const refuse = (message: string, fix: string): TruepointError =>
    new TruepointError("input_unavailable", message, { fix, cause });
  if (!moduleLoaded) {
    return refuse(
      "The uinput kernel module is not loaded.",
      "Run `sudo modprobe uinput`, and `echo uinput | sudo tee /etc/modules-load.d/truepoint.conf` to keep it loaded.",
    );
  }
  if (!/^(EACCES|EPERM)$/.test((cause as NodeJS.ErrnoException).code ?? "")) {
    return refuse(`Cannot open ${node}: ${messageOf(cause)}.`, `Run truepoint outside any sandbox that hides ${node}.`);
  }
  if (ruleFile === null) {
    return refuse(
      `No udev rule gives the person at the seat access to ${node}.`,
      `Run \`echo '${rule}' | sudo tee /etc/udev/rules.d/70-truepoint-uinput.rules && ${applyRules}\`.`,
    );
  }
  return refuse(
    `This user has no permission to write to ${node}, although ${ruleFile} has a rule for it.`,
    `Run \`${applyRules}\`, then log in again at the seat. A uaccess rule works only if its file's name sorts before 73-seat-late.rules, and a GROUP rule only for that group's members.`,
  );
}

function findRule(): string | null {
  const files = ruleFolders.flatMap((folder) => orEmpty(() => readdirSync(folder).map((name) => join(folder, name))));
  const grants = (line: string): boolean => /^[^#]*KERNEL=="uinput".*(uaccess|GROUP|MODE)/.test(line);
  return files.find((file) => orEmpty(() => readFileSync(file, "utf8").split("\n")).some(grants)) ?? null;
}

function orEmpty(read: () => string[]): string[] {
  try {
    return read();
  } catch {
    return [];
  }
}
