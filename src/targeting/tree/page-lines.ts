import { embedded } from "../../accessibility/node.js";
import { limits } from "../../contract/limits.js";
import { controlRoles } from "../../contract/roles.js";
import { indexOf } from "../placement/children-in-view.js";
import { textOf } from "./content.js";
import type { Element } from "./element.js";
import { type Branch, isOperable } from "./outline.js";
import { isPartlyRead } from "./walk.js";

/** What is left of a child of a page's element. */
export interface Part {
  readonly source: Branch;
  readonly inView: boolean;
  readonly kept: Branch[];
}

export const oneLine = (text: string): string => text.replaceAll(embedded, "").replace(/\s+/g, " ").trim();

/**
 * The content of a page's element, with each run of inline text as one line that has its links for children. One browser
 * has a node for every piece of text, and another keeps the pieces in their container, between marks for its children.
 */
export async function withLines(element: Element, parts: readonly Part[]): Promise<Branch[]> {
  const [runs, inline] = await Promise.all([
    looseRuns(element, parts),
    Promise.all(parts.map(({ source }) => isInline(source))),
  ]);
  const branches: Branch[] = [];
  let line: { pieces: string[]; kept: Branch[]; isProse: boolean; inView: boolean } | null = null;
  const open = (): NonNullable<typeof line> => (line ??= { pieces: [], kept: [], isProse: false, inView: false });
  const close = (): void => {
    if (!line) return;
    const words = oneLine(line.pieces.join(""));
    const children = line.kept.filter((branch) => branch.words === undefined);
    if (!line.isProse || !line.inView || !/[\p{L}\p{N}\p{S}]/u.test(words)) branches.push(...children);
    else branches.push({ element: line.kept.find((branch) => branch.words)?.element ?? element, words, children });
    line = null;
  };
  const addRun = (at: number): void => {
    const run = runs[at];
    if (!run) return;
    const now = open();
    now.pieces.push(run);
    now.isProse ||= /[\p{L}\p{N}]/u.test(run) || parts.length === 0;
    now.inView ||= [parts[at - 1], parts[at]].some((beside) => beside?.inView) || parts.length === 0;
  };

  const texts = await Promise.all(parts.map(async ({ source }, at) => (inline[at] ? inlineText(source.element) : "")));
  for (const [at, { kept, inView }] of parts.entries()) {
    addRun(at);
    if (inline[at]) {
      const now = open();
      now.pieces.push(texts[at] ?? "");
      now.kept.push(...kept.flatMap((branch) => (branch.words ? [branch, ...branch.children] : branch)));
      now.isProse ||= kept.some(
        ({ words }) => words !== undefined && (parts.length === 1 || /[\p{L}\p{N}]/u.test(words)),
      );
      now.inView ||= inView;
    } else {
      close();
      branches.push(...kept);
    }
  }
  addRun(parts.length);
  close();
  return branches;
}

/** `textOf` drops the spaces at the ends of what it puts together. */
async function inlineText(element: Element): Promise<string> {
  const own = await element.node.text(limits.textBytes + 1);
  return own && !own.includes(embedded) ? own : textOf(element);
}

/** The words before each part, and after the last, that have no nodes of their own. */
async function looseRuns(element: Element, parts: readonly Part[]): Promise<(string | undefined)[]> {
  const isLoose = element.toolkit.keepsTextInContainers && !controlRoles.has(await element.role());
  const all = isLoose ? ((await element.node.text(limits.readCharacters)) ?? "").split(embedded) : [];
  if (all.length < 2) return all;
  // A label may have a node and no mark, and its words are then in both.
  const unmarked = all.length > parts.length ? [] : await Promise.all(parts.map(({ source }) => source.element.name()));
  const runs = all.map((run) => (unmarked.includes(oneLine(run)) ? "" : run));
  const wasSearched = parts.some(({ source }) => indexOf(source.element) !== undefined);
  const siblings = wasSearched ? null : new Map((await element.children()).map((child, at) => [child, at]));
  const places = parts.map(({ source }) => siblings?.get(source.element) ?? indexOf(source.element) ?? -1);
  // A hidden child has a mark too. In a wide container, what lies between the parts is out of view.
  const between = (from: number, to: number): string => runs.slice(siblings ? from : to - 1, to).join("");
  const before = places.map((place, at) => between((places[at - 1] ?? -1) + 1, place + 1));
  return [...before, between((places.at(-1) ?? -1) + 1, runs.length)];
}

/** Whether it, and all inside it, stand within a line of text. A control other than a link takes a line of its own. */
async function isInline({ element, children }: Branch): Promise<boolean> {
  const role = await element.role();
  if (!["label", "link", "generic", "group"].includes(role) || (await element.toolkit.isBlock(element))) return false;
  if (role !== "link" && (await isOperable(element))) return false;
  if (isPartlyRead(element) && (children.length > 0 || role !== "link")) return false;
  return (await Promise.all(children.map(isInline))).every(Boolean);
}
