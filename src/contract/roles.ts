/** Every role that results print: ARIA's names, then those for which ARIA has none. */
export const roles = [
  "alert",
  "application",
  "article",
  "blockquote",
  "button",
  "caption",
  "cell",
  "checkbox",
  "columnheader",
  "combobox",
  "dialog",
  "document",
  "form",
  "generic",
  "group",
  "heading",
  "img",
  "link",
  "list",
  "listbox",
  "listitem",
  "log",
  "math",
  "menu",
  "menubar",
  "menuitem",
  "menuitemcheckbox",
  "menuitemradio",
  "meter",
  "paragraph",
  "progressbar",
  "radio",
  "region",
  "row",
  "rowheader",
  "scrollbar",
  "separator",
  "slider",
  "spinbutton",
  "status",
  "switch",
  "tab",
  "table",
  "tablist",
  "textbox",
  "timer",
  "toolbar",
  "tooltip",
  "tree",
  "treegrid",
  "treeitem",
  "canvas",
  "label",
  "terminal",
  "window",
] as const;

export type Role = (typeof roles)[number];

const otherSpellings = new Map<string, Role>([
  ["pushbutton", "button"],
  ["togglebutton", "button"],
  ["radiobutton", "radio"],
  ["textfield", "textbox"],
  ["textarea", "textbox"],
  ["passwordtext", "textbox"],
  ["searchbox", "textbox"],
  ["entry", "textbox"],
  ["image", "img"],
  ["frame", "window"],
  ["pagetab", "tab"],
  ["pagetablist", "tablist"],
  ["tablecell", "cell"],
  ["gridcell", "cell"],
  ["tablerow", "row"],
  ["grid", "table"],
  ["option", "listitem"],
  ["checkmenuitem", "menuitemcheckbox"],
  ["radiomenuitem", "menuitemradio"],
  ["statictext", "label"],
  ["statusbar", "status"],
  ["panel", "group"],
]);

/** The role that a caller's word means, in any case and with or without underscores. */
export function roleNamed(word: string): Role | null {
  const plain = word.toLowerCase().replaceAll("_", "");
  return roles.find((role) => role === plain) ?? otherSpellings.get(plain) ?? null;
}

/** What a person operates, as opposed to what groups or describes. */
export const controlRoles: ReadonlySet<Role> = new Set([
  "button",
  "checkbox",
  "combobox",
  "link",
  "menuitem",
  "menuitemcheckbox",
  "menuitemradio",
  "radio",
  "scrollbar",
  "slider",
  "spinbutton",
  "switch",
  "tab",
  "textbox",
]);

export const rowRoles: ReadonlySet<Role> = new Set([
  "cell",
  "columnheader",
  "listitem",
  "row",
  "rowheader",
  "treeitem",
]);

/** What holds rows. */
export const listRoles: ReadonlySet<Role> = new Set(["list", "listbox", "table", "tree", "treegrid"]);
