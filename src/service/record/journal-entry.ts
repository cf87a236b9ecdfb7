import { normalize } from "../../base/spelling.js";
import type { JournalEntry } from "../../contract/journal.js";
import { parseMenuPath } from "../../contract/menu-path.js";
import type { AnyRequest } from "../../contract/operations.js";
import type { ActResult } from "../../contract/results/acts.js";
import type { ElementInfo } from "../../contract/results/common.js";
import { controlRoles, type Role } from "../../contract/roles.js";
import { lastStep, parseTarget, type Target } from "../../contract/target.js";
import { isShortcut } from "../../input/chord.js";
import { startOf } from "../../operations/targets/describe.js";
import type { Call, Outcome } from "./call.js";

export type Facts = Omit<JournalEntry, "version" | "time" | "durationMs" | "desktop">;

/** What earlier acts tell about the names of this one. */
export interface Earlier {
  repeatsTyping(name: string): boolean;
  /** The last act was on a drop-down, so an item is likely to be its option. */
  readonly atDropDown: boolean;
}

const maxCharacters = 120;
const withheld = "…";
const short = (text: string): string => startOf(text, maxCharacters);

/**
 * What the journal keeps of an act. Each fact is picked by name, and nothing is copied as a whole: arguments, changes,
 * titles and messages all may hold what was typed.
 */
export function factsOf(
  { name, request, caller }: Call,
  { result, error }: Outcome<ActResult>,
  earlier: Earlier,
): Facts {
  const targets = [request.target, request.into, request.from, request.to].flatMap((each) =>
    each === undefined ? [] : parseTarget(each),
  );
  const app = result?.window?.app ?? request.app;
  const window = result?.window?.id ?? request.window;
  return {
    client: short(caller.name ?? "library"),
    pid: caller.pid,
    operation: name,
    details: detailsOf(request, earlier).map(short),
    points: targets.flatMap((each) => (each.form === "point" ? `${each.pixel.x},${each.pixel.y}` : [])),
    app: app && short(app),
    window: window && short(window),
    control: result ? controlHit(result, earlier) : controlAsked(targets[0], earlier),
    ...(result
      ? { route: result.route, reason: result.reason, effect: result.effect }
      : { effect: "failed", error: error.kind, sent: error.sent }),
  };
}

function detailsOf(request: AnyRequest, earlier: Earlier): string[] {
  const { verb, button = "left", count = 1, modifiers = [], dx, dy, chord, repeat = 1, path, uri, name } = request;
  const unlessTyped = (text: string): string => (earlier.repeatsTyping(text) ? withheld : text);
  const times = Math.max(count, repeat);
  return [
    verb,
    chord && (isShortcut(chord) ? chord : withheld),
    ...(["down", "up", "background"] as const).filter((flag) => request[flag]),
    button !== "left" && button,
    times > 1 && `x${times}`,
    ...modifiers,
    dx && `dx ${dx}`,
    dy && `dy ${dy}`,
    path && parseMenuPath(path).map(unlessTyped).join(" > "),
    uri && unlessTyped(placeOf(new URL(uri))),
    name,
  ].filter((detail): detail is string => Boolean(detail));
}

/** A web address may have a secret in any part but its host. */
const placeOf = ({ protocol, origin, pathname }: URL): string => (protocol === "file:" ? `file://${pathname}` : origin);

function controlHit({ element, changes }: ActResult, earlier: Earlier): Facts["control"] {
  if (!element) return undefined;
  const changed = changes.flatMap((change) => ("element" in change ? (change.element as Partial<ElementInfo>) : []));
  const values = [element, ...changed].flatMap(({ value }) => (value === undefined ? [] : normalize(String(value))));
  // A field without a label may be named after its value, and a drop-down takes the name of its option.
  const isValue = values.some((value) => value.includes(normalize(element.name)));
  return control(element.role as Role, isValue ? null : element.name, earlier);
}

/** Of a selector, only the role and the name: its words and filters say what the screen holds. */
function controlAsked(target: Target | undefined, earlier: Earlier): Facts["control"] {
  const { role = null, name = null } = target?.form === "query" ? lastStep(target) : {};
  return role ? control(role, role === "combobox" ? null : name, earlier) : undefined;
}

/** A cell, a row or a text is named after what it holds, and the keys of a keypad on screen spell a text. */
function control(role: Role, name: string | null, earlier: Earlier): Facts["control"] {
  if (!name || !controlRoles.has(role) || /^[\p{L}\d]$/u.test(name.trim())) return { role };
  const isOption = earlier.atDropDown && role.startsWith("menuitem");
  return isOption || earlier.repeatsTyping(name) ? { role } : { role, name: short(name) };
}
