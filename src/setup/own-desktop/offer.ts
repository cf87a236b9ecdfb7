import { ownDesktopPrograms } from "../../desktops/own/programs.js";
import type { Host } from "../../installer/host.js";
import { type Offer, offerOf } from "../offer.js";
import { missingPrograms, withPurposes } from "../programs.js";

/** Not everyone wants a second compositor. Null where nothing is missing. */
export function ownDesktopOffer(host: Host): Offer | null {
  const missing = missingPrograms(host, ownDesktopPrograms);
  if (missing.length === 0) return null;
  const summary = `If an agent is to have a desktop of its own, that takes ${withPurposes(missing)}.`;
  return offerOf(host, missing, "what a desktop of the agent's own takes", summary);
}
