import { sleep } from "../base/time.js";
import { Variant } from "../transport/dbus-values.js";
import type { MethodCall } from "../transport/dbus-wire.js";
import { CallError } from "../transport/dbus.js";
import type { Node } from "./node.js";
import { orElse } from "./peer.js";
import { textSelection } from "./text.js";

const scrollTypes = { top: 2, bottom: 3, anywhere: 6 };
/** How long a command may go unanswered before the app is asked whether it has moved on. */
const overtakeMs = 100;

/** Lets one command out, or throws. Only the policy's gate makes one. */
export type Send = <T>(what: string, call: () => Promise<T>) => Promise<T>;

/** `gone`: the object does not exist or lacks the call, so nothing has happened. */
type Outcome = "accepted" | "refused" | "gone";

/**
 * The one way in which anything is asked of an app. A command that is not answered counts as accepted: an app may quit
 * before it answers, a frozen one acts later, and one whose handler has opened a dialog answers only when that closes.
 */
async function deliver(send: Send, node: Node, what: string, call: MethodCall): Promise<Outcome> {
  const { peer } = node;
  const transmit = (await peer.commandConnections?.reserve()) ?? ((message: MethodCall) => peer.callUnjudged(message));
  let outcome = "gone" as Outcome;
  await send(what, async () => {
    const answered = new AbortController();
    const reply = transmit(call).then(
      ([done]): Outcome => (done === false ? "refused" : "accepted"),
      (error: unknown): Outcome => (isUnanswered(error) ? "accepted" : orElse("gone" as const)(error)),
    );
    const overtaken = sleep(overtakeMs, answered.signal).then(() => peer.roundTrip());
    const accepted = (): Outcome => "accepted";
    outcome = await Promise.race([reply, overtaken.then(accepted, accepted)]).finally(() => answered.abort());
    // Some toolkits say no to an action that they have carried out.
    return outcome === "accepted" || (outcome === "refused" && call.member === "DoAction");
  });
  return outcome;
}

function isUnanswered(error: unknown): boolean {
  if (!(error instanceof CallError)) return false;
  return error.fault === "timeout" || error.fault === "closed" || /\.NoReply$/.test(error.errorName ?? "");
}

/** False if the node lacks the interface or the app refuses. True proves nothing. */
export async function command(
  send: Send,
  node: Node,
  kind: string,
  member: string,
  signature?: string,
  body?: unknown[],
): Promise<boolean> {
  return (
    (await node.has(kind)) &&
    (await deliver(send, node, member, node.message(kind, member, signature, body))) === "accepted"
  );
}

export function doAction(send: Send, node: Node, index: number): Promise<Outcome> {
  return deliver(send, node, "an action", node.message("Action", "DoAction", "i", [index]));
}

export const grabFocus = (send: Send, node: Node): Promise<boolean> => command(send, node, "Component", "GrabFocus");

export const scrollTo = (send: Send, node: Node, edge: keyof typeof scrollTypes): Promise<boolean> =>
  command(send, node, "Component", "ScrollTo", "u", [scrollTypes[edge]]);

export const selectChild = (send: Send, node: Node, index: number): Promise<boolean> =>
  command(send, node, "Selection", "SelectChild", "i", [index]);

export const setText = (send: Send, node: Node, text: string): Promise<boolean> =>
  command(send, node, "EditableText", "SetTextContents", "s", [text]);

export const setCaret = (send: Send, node: Node, offset: number): Promise<boolean> =>
  command(send, node, "Text", "SetCaretOffset", "i", [offset]);

export async function caretToEnd(send: Send, node: Node): Promise<boolean> {
  return setCaret(send, node, await node.property<number>("Text", "CharacterCount"));
}

export async function selectRange(send: Send, node: Node, start: number, end: number): Promise<boolean> {
  if (await textSelection(node)) return command(send, node, "Text", "SetSelection", "iii", [0, start, end]);
  return command(send, node, "Text", "AddSelection", "ii", [start, end]);
}

export async function setNumber(send: Send, node: Node, value: number): Promise<boolean> {
  const call = node.message("Value", "Set", "ssv", ["org.a11y.atspi.Value", "CurrentValue", new Variant("d", value)]);
  return (
    (await deliver(send, node, "CurrentValue", { ...call, interface: "org.freedesktop.DBus.Properties" })) ===
    "accepted"
  );
}
