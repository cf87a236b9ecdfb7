import { unexpected } from "../ipc/replies.js";
import type { Client, ReplyTo } from "./replies.js";

/** What window rules have made of one window. `j/clients` has none of it. */
export interface WindowRules {
  readonly noScreenShare: boolean;
  readonly stayFocused: boolean;
  readonly noFocus: boolean;
  /** Null where Hyprland does not say. */
  readonly borderSize: number | null;
}

/** Hyprland before 0.51 has no `getprop`, before 0.53 it lacks `stay_focused`, and a window may just have closed. */
const noAnswers = ["unknown request", "prop not found", "window not found"];

/** Of a window that is not `onScreen`, only `no_screen_share` matters and is asked for. */
export function rulesOf(client: Client, onScreen: boolean, replyTo: ReplyTo): WindowRules {
  const property = (name: string): string | null => propertyOf(client, name, replyTo);
  const noScreenShare = property("no_screen_share") === "true";
  if (!onScreen) return { noScreenShare, stayFocused: false, noFocus: false, borderSize: null };
  const size = property("border_size");
  return {
    noScreenShare,
    stayFocused: property("stay_focused") === "true",
    noFocus: property("no_focus") === "true",
    borderSize: property("decorate") === "false" ? 0 : size === null ? null : Number(size),
  };
}

function propertyOf({ address }: Client, name: string, replyTo: ReplyTo): string | null {
  let reply = replyTo(`getprop address:${address} ${name}`);
  // Before 0.53, names have no underscores.
  if (reply === "prop not found") reply = replyTo(`getprop address:${address} ${name.replaceAll("_", "")}`);
  if (reply === undefined || noAnswers.includes(reply)) return null;
  if (!/^(true|false|\d+)$/.test(reply)) throw unexpected("Hyprland", JSON.stringify(reply.slice(0, 200)));
  return reply;
}
