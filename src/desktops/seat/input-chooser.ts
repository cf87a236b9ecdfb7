import pLimit from "p-limit";
import { readText } from "../../base/files.js";
import { asTruepointError, TruepointError } from "../../contract/errors.js";
import type { Point } from "../../geometry/spaces.js";
import { type Down, InputChannel } from "../../input/channel.js";
import type { Device } from "../../input/device.js";
import { readsKernelDevices, type Seat } from "../../input/uinput/seat.js";
import type { Input, InputUse } from "../desktop.js";
import type { Logind } from "./logind.js";

export interface InputSources extends Omit<Seat, "devices"> {
  /** Null where the desktop does not list them. Nothing then shows that uinput would reach it, so that is not used. */
  readonly devices: Seat["devices"] | null;
  /** Resolves once apps listen to devices that have just been added. */
  readonly appsReady: () => Promise<void>;
  readonly openOwn: (appsReady: () => Promise<void>) => Promise<Device>;
  /** For an own channel whose keys and buttons would stay down if this process died. */
  readonly watchdog?: (down: Down) => void;
  /** For a desktop that needs help to pass a move on to apps, whichever channel makes it. */
  readonly beforeMove?: (point: Point<"layout">) => Promise<void>;
  /** Set where `layout` is good only for finding the modifiers. */
  readonly layoutIsGuessed?: true;
  /** Names a setting under which a uinput press would land elsewhere. */
  readonly misleadsPointer?: () => Promise<WithoutUinput | null>;
}

type WithoutUinput = NonNullable<Input["withoutUinput"]>;

const layoutUnknown = { reason: "This desktop does not tell a uinput keyboard's layout.", fix: null };

/** Chooses afresh each time, because the person may switch sessions or grant access at any moment. */
export class InputChooser {
  readonly #logind: Pick<Logind, "inactiveBecause">;
  readonly #sources: InputSources;
  #uinput: InputChannel | undefined;
  #own: InputChannel | undefined;
  /** Kept when finding it out took long, so that not every click pays for it. */
  #lastingRefusal: WithoutUinput | undefined;
  readonly #queue = pLimit(1);

  constructor(logind: Pick<Logind, "inactiveBecause">, sources: InputSources) {
    this.#logind = logind;
    this.#sources = sources;
  }

  choose(use: InputUse = "pointer"): Promise<Input> {
    return this.#queue(() => this.#choose(use));
  }

  async close(): Promise<void> {
    await this.#queue(() => Promise.allSettled([this.#uinput?.close(), this.#own?.close()]));
  }

  async #choose(use: InputUse): Promise<Input> {
    const guessed = use === "keys" && this.#sources.layoutIsGuessed ? layoutUnknown : null;
    const misled = use === "keys" ? undefined : this.#sources.misleadsPointer;
    const withoutUinput =
      guessed ?? (await this.#notOnSeat()) ?? (await misled?.()) ?? this.#lastingRefusal ?? (await this.#openUinput());
    if (this.#uinput && !withoutUinput) return { channel: this.#uinput, withoutUinput };
    try {
      const { openOwn, appsReady, watchdog, beforeMove } = this.#sources;
      if (!this.#own || this.#own.closed) this.#own = new InputChannel(await openOwn(appsReady), watchdog, beforeMove);
      return { channel: this.#own, withoutUinput };
    } catch (cause) {
      const { message, fix } = asTruepointError(cause);
      throw new TruepointError("input_unavailable", `${message} Nor can uinput be used. ${withoutUinput?.reason}`, {
        fix: withoutUinput?.fix ? `${fix} Or, for uinput: ${withoutUinput.fix}` : fix,
        cause,
      });
    }
  }

  async #notOnSeat(): Promise<WithoutUinput | null> {
    if (!this.#sources.devices) return { reason: "This desktop does not say which devices it reads.", fix: null };
    const [devices, inactive] = await Promise.all([this.#sources.devices(), this.#logind.inactiveBecause()]);
    if (!readsKernelDevices(devices, readText("/proc/bus/input/devices") ?? "")) {
      return {
        reason: "The desktop is nested, headless, remote or in the background: it reads no real device.",
        fix: null,
      };
    }
    return inactive === null ? null : { reason: `uinput would not reach this desktop: ${inactive}.`, fix: null };
  }

  async #openUinput(): Promise<WithoutUinput | null> {
    if (this.#uinput && !this.#uinput.closed) return null;
    const started = performance.now();
    try {
      const { openUinput } = await import("../../input/uinput/device.js");
      this.#uinput = new InputChannel(await openUinput(this.#sources as Seat), undefined, this.#sources.beforeMove);
      await this.#sources.appsReady();
      return null;
    } catch (error) {
      const { message: reason, fix } = asTruepointError(error);
      if (performance.now() - started > 10_000) {
        this.#lastingRefusal = { reason, fix: `${fix} Then restart the truepoint service.` };
      }
      return this.#lastingRefusal ?? { reason, fix };
    }
  }
}
