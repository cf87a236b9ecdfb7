import { TruepointError } from "../../contract/errors.js";
import { type Reason, reasons } from "../../contract/reasons.js";
import type { Aim } from "../../targeting/routing/aim.js";
import { type Analysis, type Choice, chooseRoute, type ClickRequest } from "../../targeting/routing/route.js";
import type { Element } from "../../targeting/tree/element.js";
import type { Context } from "../context.js";
import { requirePlaces } from "../targets/views.js";

const obstacles = new Set<Reason>(["covered", "modal_dialog", "popup_open", "overlap", "hit_test_disagrees"]);

/** A named control that only a raw click would work, and that none can reach as things stand. */
export class OutOfReach extends TruepointError {
  constructor(
    readonly element: Element,
    { kind, message, fix }: TruepointError,
  ) {
    super(kind, message, { fix });
  }
}

/** The route of a click. Fails when there is none, or none that the caller allows. */
export async function choose(
  { services, cache }: Context,
  aim: Aim,
  request: ClickRequest,
): Promise<Exclude<Choice, { route: "neither" }>> {
  const analysis: Analysis = services.held.any ? { ...aim, doubts: ["modifiers", ...aim.doubts] } : aim;
  let choice = chooseRoute(request, analysis, true);
  const hasNoPlace = cache.scene.placeless !== undefined && !aim.point;
  if (choice.route === "raw" && aim.action) {
    const hasInput = !hasNoPlace && (await services.gate.openInput().then(Boolean, () => false));
    choice = chooseRoute(request, analysis, hasInput);
  }
  const doubts = analysis.doubts.filter((doubt) => doubt !== choice.reason);
  if (doubts.length > 0) services.progress.log(`had doubts: ${doubts.join(", ")}`);
  services.progress.log(`chose ${choice.route === "neither" ? "no" : `the ${choice.route}`} route: ${choice.reason}`);
  if (choice.route === "raw" && hasNoPlace) requirePlaces(cache.scene);
  if (
    choice.route === "neither" &&
    choice.reason === "covered" &&
    aim.element &&
    aim.action &&
    request.route === "auto"
  )
    throw new OutOfReach(aim.element, refusal(aim, choice.reason, ""));
  if (choice.route === "neither")
    throw refusal(aim, choice.reason, "Leave the route to `auto`, which then uses raw input.");
  return choice;
}

/** Why a click cannot go by action. `fix` is for when a raw click could reach it. */
export function refusal({ element, cover, reachable }: Aim, reason: Reason, fix: string): TruepointError {
  if (reachable || !obstacles.has(reason)) {
    const kind = obstacles.has(reason) ? "obscured" : "action_not_supported";
    return new TruepointError(kind, `This click cannot go by action: ${reasons[reason]} (${reason}).`, { fix });
  }
  if (cover) {
    return new TruepointError("obscured", `The control is behind ${cover}.`, {
      fix: "Close or move what is in the way, then try again.",
    });
  }
  return element?.box
    ? new TruepointError("off_screen", "The control is out of view.", { fix: "Scroll or move it into view first." })
    : new TruepointError("no_bounds", "The app gives no place for the control.", {
        fix: "Read its place off a screenshot, and click that point.",
      });
}
