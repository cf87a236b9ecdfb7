import type { Request } from "../../contract/operations.js";
import type { AtResult } from "../../contract/results/acts.js";
import { plainClick } from "../../targeting/routing/route.js";
import type { Context } from "../context.js";
import { choose } from "../pointer/choose-route.js";
import { describeAim } from "../targets/describe.js";
import { resolve } from "../targets/resolve.js";
import { untilSent } from "../targets/waiting.js";

export function at(first: Context, request: Request<"at">): Promise<AtResult> {
  return untilSent(first, async (each) => {
    const [aim, context] = await resolve(each, request, false);
    const { route, reason } = await choose(context, aim, plainClick);
    return { ...(await describeAim(context, aim, true)), route, reason };
  });
}
