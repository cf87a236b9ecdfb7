import { setTimeout as sleep } from "node:timers/promises";
import { afterSending, TruepointError } from "../contract/errors.js";
import type { Request } from "../contract/operations.js";
import type { ActResult } from "../contract/results.js";
import { type InputChannel, pressing, releasing } from "../input/channel.js";
import { chordCodes, parseChord } from "../input/chord.js";
import { thenRelease } from "../input/gestures.js";
import { focusedWindow } from "../targeting/focused.js";
import { describeWindow } from "./describe.js";
import type { Context } from "./context.js";
import { KeyboardFocus } from "./keyboard-focus.js";
import { byRawInput, verdict } from "./outcome.js";
import { stoppedAfter, strokesPerRest } from "./typist.js";

const reason = "keyboard_only";
const otherwise = "check that the right control has the focus";
/** How often a held key checks that its window still has the keyboard. */
const holdCheckMs = 100;

const holdName = (code: number): string => `key ${code}`;

export async function key(first: Context, request: Request<"key">): Promise<ActResult> {
  const keys = parseChord(request.chord);
  const { channel } = await first.services.desktop.input("keys");
  if (request.up) return lift(first, channel, chordCodes(keys, await channel.layout()));

  // A desktop may keep a layout for each window.
  const focus = await KeyboardFocus.take(first, request);
  const codes = chordCodes(keys, await channel.layout());
  const { context } = focus;
  const { held, owner } = context.services;
  if (!request.down && held.has(holdName(codes.at(-1) ?? 0))) {
    throw new TruepointError("invalid_arguments", `${keys.at(-1)?.name} is still down.`, {
      fix: "Release it first, with `key` and its `up` option.",
    });
  }

  const leaveDown = async (): Promise<void> => {
    const fresh = codes.filter((code) => !held.has(holdName(code)));
    for (const code of fresh) held.keep(holdName(code), owner, () => channel.keys([[code, false]]));
    await channel.keys(pressing(fresh)).catch((error: unknown) => Promise.reject(afterSending(error, "maybe")));
  };
  const press = async (): Promise<void> => {
    for (let done = 0; done < request.repeat; done++) {
      if (done > 0 && done % strokesPerRest === 0)
        await focus.idle().catch(stoppedAfter(done, request.repeat, "presses"));
      await focus.require().catch(stoppedAfter(done, request.repeat, "presses"));
      const sent = request.holdMs ? hold(focus, channel, codes, request.holdMs) : channel.tap(codes);
      await sent.catch((error: unknown) => Promise.reject(afterSending(error, "maybe")));
    }
  };
  const aim = focus.aimAt(await focus.element(context.sight, false));
  return byRawInput(context, aim, { channel, reason, otherwise, send: request.down ? leaveDown : press });
}

function hold(focus: KeyboardFocus, channel: InputChannel, codes: number[], holdMs: number): Promise<void> {
  return thenRelease(
    async () => {
      await channel.keys(pressing(codes));
      const end = performance.now() + holdMs;
      for (let left = holdMs; left > 0; left = end - performance.now()) {
        if (left < holdMs) await focus.require();
        await sleep(Math.min(left, holdCheckMs));
      }
    },
    () => channel.keys(releasing(codes)),
  );
}

/** A key comes up wherever the focus is by now. */
async function lift({ services, sight, view }: Context, channel: InputChannel, codes: number[]): Promise<ActResult> {
  const released: boolean[] = [];
  for (const code of codes.toReversed()) released.push(await services.held.release(holdName(code)));
  const warnings = released.includes(true) ? [] : [{ kind: "not_down", message: "None of those keys was down." }];
  const window = focusedWindow(sight);
  const described = { window: window && describeWindow(window, view), element: null };
  return { ...described, route: "raw", via: channel.name, reason, ...verdict([], warnings, otherwise) };
}
