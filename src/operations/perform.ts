import { TruepointError } from "../contract/errors.js";
import { type OperationName, operations, type Request } from "../contract/operations.js";
import type { ActResult } from "../contract/results.js";
import { at } from "./choose.js";
import { click, move } from "./click.js";
import { type Context, type Handlers, look, type Services } from "./context.js";
import { elementHandlers } from "./element-handlers.js";
import { apps, monitors, pointer, windows } from "./observe.js";
import { screenshot } from "./screenshot.js";
import { status } from "./status.js";
import { withThen } from "./then.js";
import { zoom } from "./zoom.js";

type Looking = Exclude<OperationName, "status">;

const unsupported = (): never => {
  throw new TruepointError("unsupported", "This build has no handler for that.", { fix: "Update truepoint." });
};

const handlers: Handlers<Looking> = {
  ...{ monitors, windows, apps, pointer, screenshot, zoom, at, click, move },
  ...{
    down: unsupported,
    up: unsupported,
    drag: unsupported,
    scroll: unsupported,
    key: unsupported,
    type: unsupported,
  },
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
  const context = await look(services, request, signal, name === "screenshot");
  const result = await handle(name as Looking, context, request);
  return operations[name].acts ? withThen(result as ActResult, request, services, signal) : result;
}

function handle<Name extends Looking>(name: Name, context: Context, request: Request<Name>): unknown {
  return handlers[name](context, request);
}
