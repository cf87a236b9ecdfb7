import type { Role } from "../contract/roles.js";
import { atspiRole, publicRole } from "./roles.js";

const bits = {
  active: 1,
  busy: 3,
  checked: 4,
  collapsed: 5,
  defunct: 6,
  editable: 7,
  enabled: 8,
  expandable: 9,
  expanded: 10,
  focusable: 11,
  focused: 12,
  modal: 16,
  multiLine: 17,
  pressed: 20,
  selectable: 22,
  selected: 23,
  sensitive: 24,
  showing: 25,
  visible: 30,
  managesDescendants: 31,
  indeterminate: 32,
  required: 33,
  invalid: 36,
  isDefault: 39,
  checkable: 41,
  hasPopup: 42,
  readOnly: 43,
} as const;

export type State = keyof typeof bits;

export const bitOf = (state: State): number => bits[state];

export class States {
  /** `words` is AT-SPI's bit set, low word first. */
  constructor(private readonly words: readonly number[]) {}

  has(state: State): boolean {
    const bit = bits[state];
    return (((this.words[bit >> 5] ?? 0) >>> (bit & 31)) & 1) === 1;
  }

  /** The same, but for one state. `sensitive` takes `enabled` along. */
  with(state: State, on: boolean): States {
    const words = [...this.words];
    for (const bit of state === "sensitive" ? [bits.sensitive, bits.enabled] : [bits[state]])
      words[bit >> 5] = ((words[bit >> 5] ?? 0) & ~(1 << (bit & 31))) | (Number(on) << (bit & 31));
    return new States(words);
  }

  /** Some toolkits set only `sensitive`. */
  get enabled(): boolean {
    return this.has("enabled") || this.has("sensitive");
  }
}

const checkableRoles = new Set<Role>(["checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"]);
const passedThrough = ["focusable", "focused", "editable", "selected", "modal", "busy", "required", "invalid"] as const;

export function publicStates(states: States, role: number): string[] {
  const toggles = role === atspiRole.toggleButton;
  const checked = states.has("checked") || (toggles && states.has("pressed"));
  const checkable = checked || toggles || states.has("checkable") || checkableRoles.has(publicRole(role));
  const expandable = states.has("expandable") || states.has("collapsed");
  return [
    !states.enabled && "disabled",
    ...passedThrough.filter((state) => states.has(state)),
    checkable && (states.has("indeterminate") ? "mixed" : checked ? "checked" : "unchecked"),
    states.has("expanded") ? "expanded" : expandable && "collapsed",
    states.has("readOnly") && "readonly",
    states.has("hasPopup") && "haspopup",
    role === atspiRole.passwordText && "password",
  ].filter((state) => state !== false);
}
