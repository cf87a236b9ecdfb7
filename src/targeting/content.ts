import { limits } from "../contract/limits.js";
import type { Element } from "../contract/results.js";
import type { Role } from "../contract/roles.js";
import { isAnonymous, isPassword, those } from "./naming.js";
import { Placed } from "./placed.js";
import { isPresent } from "./walk.js";

/** Stands for a child in its parent's text. */
const embedded = "\ufffc";
const rangedRoles = new Set<Role>(["slider", "spinbutton", "scrollbar", "progressbar", "meter"]);

/** A password's value is never read. A text is at most `length` characters. */
export async function valueOf(
  placed: Placed,
  length: number = limits.textBytes + 1,
): Promise<Pick<Element, "value" | "min" | "max">> {
  if (await isPassword(placed)) return {};
  const role = await placed.role();
  if (rangedRoles.has(role)) return (await placed.node.range()) ?? {};
  if (role !== "textbox" && role !== "combobox") return {};
  const own = await placed.node.text(length);
  const rich = role === "textbox" && own?.includes(embedded);
  const text = rich ? (await textOf(placed)).slice(0, length) : own?.replaceAll(embedded, "");
  const value = role === "combobox" && !text ? ((await chosenIn(placed)) ?? text) : text;
  return value === undefined ? {} : { value };
}

/** The option that a drop-down shows. */
async function chosenIn(placed: Placed): Promise<string | null> {
  const { node, frame } = placed;
  if ((await node.states()).has("editable")) return null;
  if (frame.toolkit === "qt") return node.name();
  const lists = frame.toolkit === "gtk4" ? [] : [node, ...(await node.children())];
  for (const list of lists) {
    const chosen = await list.selectedChild();
    if (chosen) return chosen.name();
  }
  const [face] = frame.toolkit === "gtk4" ? await placed.children() : [];
  return face ? (await joined(face, textOf)) || null : null;
}

/** What an element and all inside it say, with a line for each block. */
export function textOf(placed: Placed): Promise<string> {
  return (placed.text ??= compose(placed, textOf));
}

export function textWithout(placed: Placed, leftOut: ReadonlySet<Placed>): Promise<string> {
  return compose(placed, async (child) => (leftOut.has(child) ? "" : textOf(child)));
}

async function compose(placed: Placed, inner: (child: Placed) => Promise<string>): Promise<string> {
  if (await isPassword(placed)) return "";
  const role = await placed.role();
  if (role === "combobox" || rangedRoles.has(role)) {
    return role === "scrollbar" ? "" : String((await valueOf(placed, limits.nodeCharacters)).value ?? "");
  }
  const own = await placed.node.text(limits.nodeCharacters);
  if (own !== null && !own.includes(embedded) && (own !== "" || role === "textbox")) return own;
  const text = await joined(placed, inner, own ?? "");
  return text || (isAnonymous(role) && placed.space.document ? "" : placed.name());
}

async function joined(placed: Placed, inner: (child: Placed) => Promise<string>, own = ""): Promise<string> {
  const children = await placed.children();
  // A check box inside its label would repeat the label.
  const speaks = async (child: Placed): Promise<boolean> =>
    (await isPresent(child)) &&
    !((await placed.role()) === "label" && ["checkbox", "radio"].includes(await child.role()));
  const present = new Set(await those(children, speaks));
  const pieces = await Promise.all(
    children.map(async (child) => {
      const text = present.has(child) ? await inner(child) : "";
      return text && (await isBlock(child)) ? `\n${text}\n` : text;
    }),
  );
  // Firefox has a child for each mark in the text. Chromium also has one for each run of text between them.
  const around = own.split(embedded);
  const marked = around.length === children.length + 1 || children.length === 0;
  const whole = marked ? around.map((run, index) => run + (pieces[index] ?? "")) : pieces;
  return whole
    .join("")
    .replace(/[ \t]*\n\s*/g, "\n")
    .trim();
}

async function isBlock(placed: Placed): Promise<boolean> {
  if (!placed.space.document || placed.space.document === placed.node) return true;
  const [role, { display = "inline" }] = await Promise.all([placed.role(), placed.node.attributes()]);
  // Chromium's runs of text take the display of what they are in.
  return display !== "inline" && !(role === "label" && placed.frame.toolkit === "chromium");
}
