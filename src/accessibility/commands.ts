import { type MethodCall, Variant } from "../transport/dbus.js";
import type { Node } from "./node.js";
import { orElse } from "./peer.js";

const scrollAnywhere = 6;

function message({ peer, path }: Node, kind: string, member: string, signature = "", body: unknown[] = []): MethodCall {
  return { destination: peer.name, path, interface: `org.a11y.atspi.${kind}`, member, signature, body };
}

/** False if the node lacks the interface or the app refuses. True proves nothing. */
async function command(
  node: Node,
  kind: string,
  member: string,
  signature?: string,
  body?: unknown[],
): Promise<boolean> {
  if (!(await node.has(kind))) return false;
  return node.peer.call<[boolean]>(message(node, kind, member, signature, body)).then(([done]) => done, orElse(false));
}

export const grabFocus = (node: Node): Promise<boolean> => command(node, "Component", "GrabFocus");

export const scrollTo = (node: Node): Promise<boolean> => command(node, "Component", "ScrollTo", "u", [scrollAnywhere]);

export const selectChild = (node: Node, index: number): Promise<boolean> =>
  command(node, "Selection", "SelectChild", "i", [index]);

export const setText = (node: Node, text: string): Promise<boolean> =>
  command(node, "EditableText", "SetTextContents", "s", [text]);

export async function caretToEnd(node: Node): Promise<boolean> {
  return command(node, "Text", "SetCaretOffset", "i", [await node.property<number>("Text", "CharacterCount")]);
}

export async function selectionOf(node: Node): Promise<[start: number, end: number] | null> {
  const [count] = await node.peer.call<[number]>(message(node, "Text", "GetNSelections")).catch(orElse([0]));
  return count
    ? node.peer.call<[number, number]>(message(node, "Text", "GetSelection", "i", [0])).catch(orElse(null))
    : null;
}

export async function selectRange(node: Node, start: number, end: number): Promise<boolean> {
  if (await selectionOf(node)) return command(node, "Text", "SetSelection", "iii", [0, start, end]);
  return command(node, "Text", "AddSelection", "ii", [start, end]);
}

export function setNumber(node: Node, value: number): Promise<boolean> {
  const call = message(node, "Value", "Set", "ssv", ["org.a11y.atspi.Value", "CurrentValue", new Variant("d", value)]);
  return node.peer.call({ ...call, interface: "org.freedesktop.DBus.Properties" }).then(() => true, orElse(false));
}

/** Zero where the toolkit does not say. */
export const stepOf = (node: Node): Promise<number> =>
  node.property<number>("Value", "MinimumIncrement").catch(orElse(0));
