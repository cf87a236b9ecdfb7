import { TruepointError } from "./errors.js";
import type { ImagePoint } from "./results.js";
import { type Role, roleNamed, roles } from "./roles.js";

export interface Query {
  readonly form: "query";
  readonly role: Role;
  readonly name: string | null;
}

export type ElementTarget = Query | { readonly form: "ref"; readonly ref: string };
export type Target = ElementTarget | { readonly form: "point"; readonly pixel: ImagePoint };

const coordinate = String.raw`(-?\d{1,9}(?:\.\d+)?)`;
const pointForm = new RegExp(String.raw`^${coordinate}\s*,\s*${coordinate}$`);
const queryForm = /^([a-z_]+)(?:\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'))?$/is;

export function parseTarget(source: string): Target {
  const text = source.trim();
  if (/^[-+([]?\s*[\d,.]/.test(text)) return parsePoint(text);
  if (/^@e\d+$/.test(text)) return { form: "ref", ref: text };

  const [, word, quoted] = queryForm.exec(text) ?? [];
  if (!word) {
    throw new TruepointError("invalid_selector", `${JSON.stringify(source)} is not a target.`, {
      fix: `Give a point (412,305), a ref (@e7), a role (textbox) or a role and a quoted name. In a shell, quote the whole of it: 'button "Save"'.`,
    });
  }
  const role = roleNamed(word);
  if (!role) {
    throw new TruepointError("invalid_selector", `${JSON.stringify(word)} is not a role.`, {
      fix: `Write a role, then the name in quotes: button "Save". The roles are ${roles.join(", ")}.`,
    });
  }
  return { form: "query", role, name: quoted?.slice(1, -1).replace(/\\(.)/gs, "$1") ?? null };
}

function parsePoint(text: string): Target {
  const [, x, y] = pointForm.exec(text) ?? [];
  if (!x || !y) {
    throw new TruepointError("invalid_arguments", `${JSON.stringify(text)} is not a point.`, {
      fix: "Write a point as x,y in pixels of the screenshot, such as 412,305.",
    });
  }
  return { form: "point", pixel: { x: Math.floor(Number(x)), y: Math.floor(Number(y)) } };
}

export function formatTarget(target: ElementTarget): string {
  if (target.form === "ref") return target.ref;
  return target.name === null ? target.role : `${target.role} ${JSON.stringify(target.name)}`;
}
