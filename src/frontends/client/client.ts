import { writeFile } from "node:fs/promises";
import { extname, resolve } from "node:path";
import { durationFrom } from "../../contract/duration.js";
import { messageOf, TruepointError } from "../../contract/errors.js";
import { type OperationName, operations, parseArguments, type Request } from "../../contract/operations.js";
import { type ViewOptions, viewOptions } from "../../contract/options.js";
import type { Results, ScreenshotResult } from "../../contract/results.js";
import type { Picture } from "../../operations/screenshot.js";
import type { Link } from "./link.js";
import { reachService } from "./reach.js";

/** What every front end shares: it checks arguments, keeps the view of the latest screenshot, and writes files. */
export class Client {
  #link: Promise<Link> | null = null;
  #latestView: string | null = null;

  constructor(
    private readonly env: NodeJS.ProcessEnv,
    private readonly defaultView: ViewOptions = {},
  ) {}

  /** Connects, or connects again after the service has ended. Callers are served in the order that they called. */
  link(): Promise<Link> {
    const reach = (): Promise<Link> => reachService(this.env);
    this.#link = this.#link?.then((link) => (link.open ? link : reach()), reach) ?? reach();
    return this.#link;
  }

  async call<Name extends OperationName>(name: Name, given: unknown): Promise<Results[Name]> {
    const request = parseArguments(name, given);
    if (name === "screenshot") return (await this.#screenshot(request as Request<"screenshot">)) as Results[Name];

    const { schema, acts } = operations[name];
    const view = this.#latestView && !choosesView(request) ? { view: this.#latestView } : this.#viewFor(request);
    const waits = "timeoutMs" in schema.shape && !("timeoutMs" in defined(request));
    const timeout = waits ? { timeoutMs: durationFrom(this.env, "TRUEPOINT_TIMEOUT") } : {};
    const link = await this.link();
    return (await link.call(name, { ...timeout, ...defined(request), ...view }, acts)) as Results[Name];
  }

  async close(): Promise<void> {
    const link = this.#link;
    this.#link = null;
    (await link?.catch(() => null))?.close();
  }

  async #screenshot(request: Request<"screenshot">): Promise<ScreenshotResult> {
    const path = resolve(request.path);
    const link = await this.link();
    // The service takes no paths: the ending alone tells it the format.
    const sent = { ...this.#viewFor(request), path: extname(path) || request.path };
    const { base64, ...picture } = (await link.call("screenshot", sent, false)) as Picture;
    try {
      await writeFile(path, base64, "base64");
    } catch (cause) {
      throw new TruepointError("invalid_arguments", `Cannot write the screenshot: ${messageOf(cause)}.`, {
        fix: "Give a path in a folder that exists and that you may write to.",
        cause,
      });
    }
    this.#latestView = picture.view;
    return { path, ...picture };
  }

  #viewFor({ monitor, cropWindow, fit, scale, view }: ViewOptions): ViewOptions {
    if (view) return { view };
    const defaults = this.defaultView;
    if (defaults.view && !choosesView({ monitor, cropWindow, fit, scale })) return defaults;
    return {
      ...((monitor ?? cropWindow)
        ? { monitor, cropWindow }
        : { monitor: defaults.monitor, cropWindow: defaults.cropWindow }),
      ...((fit ?? scale) ? { fit, scale } : { fit: defaults.fit, scale: defaults.scale }),
    };
  }
}

function choosesView(request: ViewOptions): boolean {
  return (Object.keys(viewOptions) as (keyof ViewOptions)[]).some((option) => request[option] !== undefined);
}

function defined(request: object): object {
  return Object.fromEntries(Object.entries(request).filter(([, value]) => value !== undefined));
}
