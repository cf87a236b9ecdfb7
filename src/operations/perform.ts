import { asTruepointError } from "../contract/errors.js";
import { type OperationName, operations, type Request } from "../contract/operations.js";
import type { ActResult } from "../contract/results.js";
import { requireNoPrompt } from "../targeting/guard.js";
import { keepAwake } from "./awake.js";
import { at } from "./choose.js";
import { click, move } from "./click.js";
import { type Context, type Handlers, look, type Services } from "./context.js";
import { elementHandlers } from "./element-handlers.js";
import { key } from "./key.js";
import { apps, monitors, pointer, windows } from "./observe.js";
import { down, drag, scroll, up } from "./pointer.js";
import { screenshot } from "./screenshot.js";
import { status } from "./status.js";
import { sequelOf } from "./then.js";
import { typeInto } from "./type-into.js";
import { zoom } from "./zoom.js";

type Looking = Exclude<OperationName, "status">;

const handlers: Handlers<Looking> = {
  ...{ monitors, windows, apps, pointer, screenshot, zoom, at },
  ...{ click, move, down, up, drag, scroll, key, type: typeInto },
  ...elementHandlers,
};

/** Runs one operation. The caller lets only one act run at a time. */
export async function perform<Name extends OperationName>(
  name: Name,
  request: Request<Name>,
  services: Services,
  signal: AbortSignal,
): Promise<unknown> {
  if (name === "status") return status(services);
  if (!operations[name].acts)
    return handle(name as Looking, await look(services, request, signal, name === "screenshot"), request);
  try {
    const sequel = await sequelOf(name, request, services, signal);
    const context = await look(services, request, signal);
    requireNoPrompt(services.guard, context.sight.scene);
    const result = (await handle(name as Looking, context, request)) as ActResult;
    if (result.route === "action") keepAwake(services.desktop);
    return await sequel(result);
  } catch (error) {
    // No act could release them, and they would spoil the person's password.
    if (asTruepointError(error).kind === "screen_locked") await services.held.releaseAll();
    throw error;
  }
}

function handle<Name extends Looking>(name: Name, context: Context, request: Request<Name>): unknown {
  return handlers[name](context, request);
}
