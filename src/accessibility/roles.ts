import type { Role } from "../contract/roles.js";

/** AT-SPI's role numbers that need telling apart beyond their public role. Its role names differ between toolkits. */
export const atspiRole = {
  dateEditor: 12,
  filler: 20,
  frame: 23,
  internalFrame: 28,
  label: 29,
  menu: 33,
  pageTab: 37,
  panel: 39,
  passwordText: 40,
  popupMenu: 41,
  rootPane: 46,
  scrollPane: 49,
  toggleButton: 62,
  unknown: 67,
  viewport: 68,
  documentPresentation: 93,
  documentWeb: 95,
} as const;

const numbersOf: Record<Exclude<Role, "generic">, number[]> = {
  alert: [2, 101, 102],
  application: [75, 78],
  article: [109],
  blockquote: [105],
  button: [43, 62, 129],
  canvas: [6, 18],
  caption: [81],
  cell: [56],
  checkbox: [7],
  columnheader: [10, 57],
  combobox: [11],
  dialog: [9, 16, 19, 22],
  document: [82, 92, 93, 94, 95, 96],
  form: [87],
  group: [39, 99],
  heading: [83],
  img: [3, 26, 27],
  label: [29, 116],
  link: [88],
  list: [31, 121],
  listbox: [98],
  listitem: [32],
  log: [111],
  math: [113],
  menu: [33, 41],
  menubar: [34],
  menuitem: [35, 59],
  menuitemcheckbox: [8],
  menuitemradio: [45],
  meter: [103],
  paragraph: [73],
  progressbar: [42],
  radio: [44],
  region: [110],
  row: [90],
  rowheader: [47, 58],
  scrollbar: [48],
  separator: [50],
  slider: [15, 51],
  spinbutton: [52],
  status: [54],
  switch: [130],
  tab: [37],
  table: [55],
  tablist: [38],
  terminal: [60],
  textbox: [40, 61, 79],
  timer: [115],
  toolbar: [63],
  tooltip: [64],
  tree: [65],
  treegrid: [66],
  treeitem: [91],
  window: [23, 69],
};

const roleByNumber = new Map(
  Object.entries(numbersOf).flatMap(([role, numbers]) => numbers.map((number) => [number, role as Role] as const)),
);

export const numbersOfRole = (role: Role): readonly number[] => (role === "generic" ? [] : numbersOf[role]);

export function publicRole(number: number): Role {
  return roleByNumber.get(number) ?? "generic";
}
