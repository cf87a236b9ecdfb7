import { type OperationName, type Request } from "../contract/operations.js";
import type { Results } from "../contract/results.js";
import { at } from "./choose.js";
import { click, move } from "./click.js";
import { type Context, look, type Services } from "./context.js";
import { find } from "./find.js";
import { apps, monitors, pointer, windows } from "./observe.js";
import { type Picture, screenshot } from "./screenshot.js";
import { status } from "./status.js";

type Answers = Omit<Results, "screenshot"> & { screenshot: Picture };
type Looking = Exclude<OperationName, "status">;

const handlers: {
  [Name in Looking]: (context: Context, request: Request<Name>) => Answers[Name] | Promise<Answers[Name]>;
} = { monitors, windows, apps, pointer, screenshot, at, find, click, move };

/** Runs one operation. The caller lets only one act run at a time. */
export async function perform<Name extends OperationName>(
  name: Name,
  request: Request<Name>,
  services: Services,
  signal: AbortSignal,
): Promise<unknown> {
  if (name === "status") return status(services);
  const context = await look(services, request, signal, name === "screenshot");
  return handle(name as Looking, context, request);
}

function handle<Name extends Looking>(name: Name, context: Context, request: Request<Name>): unknown {
  return handlers[name](context, request);
}
