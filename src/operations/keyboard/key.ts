import { isDeepStrictEqual } from "node:util";
import { mapAsync } from "../../base/async.js";
import { TruepointError } from "../../contract/errors.js";
import type { Request } from "../../contract/operations.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { Warning } from "../../contract/results/common.js";
import { focusedWindow } from "../../desktops/scene.js";
import { chordCodes, type Key, parseChord } from "../../input/chord.js";
import { thenRelease } from "../../input/gestures.js";
import { aimWithoutPoint } from "../../targeting/routing/aim.js";
import type { Element } from "../../targeting/tree/element.js";
import type { Context } from "../context.js";
import { byRawInput } from "../effects/raw-act.js";
import { KeyboardFocus } from "./keyboard-focus.js";
import { stoppedAfter, strokesPerPause } from "./typist.js";

const reason = "keyboard_only";
const otherwise = "check that the right control has the focus";
/** How often a held key checks that its window still has the keyboard. */
const holdCheckMs = 100;
const escapeKeysym = 0xff1b;
const returnKeysym = 0xff0d;
/** Tab, the arrows, F6 and Shift+Tab's own keysym. */
const focusKeysyms = new Set([0xff09, 0xff51, 0xff52, 0xff53, 0xff54, 0xffc3, 0xfe20]);

const holdName = (code: number): string => `key ${code}`;

export async function key(first: Context, request: Request<"key">): Promise<ActResult> {
  const keys = parseChord(request.chord);
  if (request.up) return lift(first, keys);
  const keysyms = keys.map((each) => ("keysym" in each ? each.keysym : 0));

  // A desktop may keep a layout for each window.
  const focus = await KeyboardFocus.take(first, request, isDeepStrictEqual(keysyms, [escapeKeysym]));
  const { context, keyboard } = focus;
  const codes = chordCodes(keys, await keyboard.layout());
  const { held, owner } = context.services;
  if (!request.down && held.has(holdName(codes.at(-1) ?? 0))) {
    throw new TruepointError("invalid_arguments", `${keys.at(-1)?.name} is still down.`, {
      fix: "Release it first, with `key` and its `up` option.",
    });
  }

  const leaveDown = async (): Promise<void> => {
    const fresh = codes.filter((code) => !held.has(holdName(code)));
    await keyboard.press(fresh, (release) => {
      for (const code of fresh) held.keep(holdName(code), owner, () => release([code]));
    });
  };
  const press = async (): Promise<void> => {
    for (let done = 0; done < request.repeat; done++) {
      try {
        if (done > 0 && done % strokesPerPause === 0) await focus.idle();
        await (request.holdMs ? hold(focus, codes, request.holdMs) : keyboard.tap(codes));
      } catch (error) {
        throw stoppedAfter(error, done, request.repeat, "presses");
      }
    }
  };
  const aim = aimWithoutPoint(focus.window, await focus.element(context.cache, false));
  const aimsAtFocus = focusKeysyms.has(keysyms.at(-1) ?? 0);
  return byRawInput(context, aim, {
    via: keyboard.name,
    reason,
    otherwise,
    aimsAtFocus,
    reactionMs: isDeepStrictEqual(keysyms, [returnKeysym]) ? await returnReactionMs(aim.element) : undefined,
    send: request.down ? leaveDown : press,
  });
}

/** Return presses the button that has the focus, or in a dialog its default button. */
async function returnReactionMs(focused: Element | null): Promise<number | undefined> {
  if (!focused?.toolkit.keyPressesButtonMs) return undefined;
  const roles = await mapAsync(focused.lineage, (each) => each.role());
  return roles[0] === "button" || roles.includes("dialog") ? focused.toolkit.keyPressesButtonMs : undefined;
}

function hold({ keyboard, context }: KeyboardFocus, codes: number[], holdMs: number): Promise<void> {
  let release = (): Promise<void> => Promise.resolve();
  return thenRelease(
    async () => {
      await keyboard.press(codes, (up) => (release = () => up(codes)));
      const end = performance.now() + holdMs;
      for (let left = holdMs; left > 0; left = end - performance.now()) {
        if (left < holdMs) await keyboard.require();
        await context.services.progress.sleep(Math.min(left, holdCheckMs));
      }
    },
    () => release(),
  );
}

/** A key comes up wherever the focus is by now. */
async function lift(context: Context, keys: readonly Key[]): Promise<ActResult> {
  const { gate, held, progress } = context.services;
  const { scene } = context.cache;
  const keyboard = await gate.keyboard(scene);
  const codes = chordCodes(keys, await keyboard.layout());
  const wasDown = codes.some((code) => held.has(holdName(code)));
  const warnings: Warning[] = wasDown ? [] : [{ kind: "not_down", message: "None of those keys was down." }];
  const send = async (): Promise<void> => {
    for (const code of codes.toReversed()) await progress.send("a release", () => held.release(holdName(code)));
  };
  return byRawInput(context, aimWithoutPoint(focusedWindow(scene), null), {
    via: keyboard.name,
    reason,
    otherwise,
    warnings,
    send,
  });
}
