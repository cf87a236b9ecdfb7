import { TruepointError } from "../contract/errors.js";

/** What an act was aimed at has changed before it was sent. The act starts again from a new look, a few times. */
export class Outdated extends TruepointError {
  constructor(readonly why: string) {
    super("stale_view", `The screen kept changing while the act was aimed: ${why}.`, {
      fix: "Wait until it is at rest, and take a new screenshot.",
    });
  }
}
