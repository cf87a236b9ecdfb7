import { setTimeout as sleep } from "node:timers/promises";
import { afterSending, TruepointError } from "../../contract/errors.js";
import { parseArguments } from "../../contract/operations.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { ImagePoint, Warning, Window } from "../../contract/results/common.js";
import type { InlinePicture } from "../../contract/results/observe.js";
import { boundingBox, intersect } from "../../geometry/rect.js";
import type { Size } from "../../geometry/spaces.js";
import { compact, frameOf, limitedView, type PictureLimit, resized } from "../tools/pictures.js";
import type { ActStep, Step } from "./steps.js";
import { type AgentOptions, Supervised } from "./supervised.js";

export type ComputerOptions = Omit<AgentOptions, "view">;

export interface Outcome {
  readonly warnings: Warning[];
  /** The screen once it had settled, if that was asked for and the last step was an act. */
  readonly picture: InlinePicture | null;
}

/** What the vendors' adapters share: steps, and pictures within a vendor's limit. */
export class Driver extends Supervised {
  readonly #frame: Size;
  #size: Size | null = null;
  /** The point of the last click, if it went by action and so left the pointer behind. */
  #clicked: ImagePoint | null = null;

  constructor(options: ComputerOptions, limit: PictureLimit) {
    super(options, (asked) => limitedView(asked, limit));
    if (this.view.view !== undefined) {
      throw new TruepointError("invalid_arguments", "An adapter takes its own pictures, so it takes no view.", {
        fix: "Give monitor, cropWindow or fit.",
      });
    }
    this.#frame = frameOf(this.view, limit);
  }

  /** Checks every step before it runs the first. */
  async perform(steps: Step[], pictured: boolean, signal: AbortSignal): Promise<Outcome> {
    const acts = steps.filter((step) => "operation" in step);
    for (const step of acts) parseArguments(step.operation, step.arguments);
    const results: ActResult[] = [];
    try {
      for (const step of steps) {
        if ("waitMs" in step) await sleep(step.waitMs, null, { signal });
        else results.push(await this.#act(step, pictured && step === steps.at(-1), signal));
      }
    } catch (error) {
      // The step that would release the key will not run, and the service releases what a connection leaves.
      if (acts.slice(0, results.length).some((step) => "down" in step.arguments)) await this.client.close();
      throw results.length > 0 ? afterSending(error, "yes") : error;
    }
    const picture = results.at(-1)?.then as InlinePicture | null | undefined;
    return {
      warnings: results.flatMap(({ warnings }) => warnings),
      picture: picture ? await this.#seen(picture) : null,
    };
  }

  async screenshot(signal: AbortSignal): Promise<InlinePicture> {
    return this.#seen(await this.client.answer("screenshot", { path: ".png" }, signal));
  }

  async zoom(region: string, signal: AbortSignal): Promise<InlinePicture> {
    const native = await this.client.answer("zoom", { region, path: ".png" }, signal);
    return compact(await resized(native, this.#frame, true));
  }

  /** That of the latest picture. Before the first it is worked out from the lists, which needs no approval. */
  async size(): Promise<Size> {
    if (this.#size) return this.#size;
    const { monitor, cropWindow } = this.view;
    const { monitors } = await this.client.answer("monitors", {});
    const shown = monitors.filter(({ name }) => name === (monitor ?? name));
    const whole = boundingBox<"image">(shown.map(({ bounds }) => bounds));
    const window = cropWindow === undefined ? null : (await this.#windows()).find(({ id }) => id === cropWindow);
    const { width, height } = (window?.bounds && intersect<"image">(whole, window.bounds)) ?? whole;
    return { width, height };
  }

  /** Where the model takes the pointer to be. */
  async position(): Promise<ImagePoint> {
    const { x, y } = this.#clicked ?? (await this.client.answer("pointer", {}));
    if (x !== null && y !== null) return { x, y };
    throw new TruepointError("unsupported", "This desktop does not say where the pointer is.", {
      fix: "Move the pointer first.",
    });
  }

  async focused(): Promise<Window | null> {
    return (await this.#windows()).find(({ focused }) => focused) ?? null;
  }

  async #act({ operation, arguments: given }: ActStep, pictured: boolean, signal: AbortSignal): Promise<ActResult> {
    const result = await this.client.answer(operation, { ...given, ...(pictured && { then: "screenshot" }) }, signal);
    if (operation === "key" || operation === "type") return result;
    const [x, y] = ("target" in given && typeof given.target === "string" && given.target.split(",").map(Number)) || [];
    if (result.route === "raw") this.#clicked = null;
    else if (x !== undefined && y !== undefined) this.#clicked = { x, y };
    return result;
  }

  async #windows(): Promise<Window[]> {
    return (await this.client.answer("windows", {})).windows;
  }

  #seen(picture: InlinePicture): Promise<InlinePicture> {
    this.#size = { width: picture.width, height: picture.height };
    return compact(picture);
  }
}
