import type { Lab } from "../../../scripts/lab/index.js";
import { sh } from "./doctor.js";

/** As `truepoint cursor` does, without the time that Node takes to start in the virtual machine. */
export function setCursor(lab: Lab, on: boolean) {
  return sh(lab, `mkdir -p ~/.config/truepoint; ${on ? "rm -f" : "touch"} ~/.config/truepoint/cursor-off`);
}
