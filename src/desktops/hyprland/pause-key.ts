/** Hyprland's modifier bits. */
const bits = { SUPER: 64, CTRL: 4, ALT: 8, SHIFT: 1 } as const;
export type Modifiers = readonly (keyof typeof bits)[];

/** Each goes with Escape, which every layout has in the same place. Omarchy takes Super alone. */
export const candidates: readonly Modifiers[] = [
  ["SUPER", "SHIFT"],
  ["SUPER", "CTRL"],
  ["SUPER", "ALT"],
  ["SUPER", "CTRL", "SHIFT"],
  ["SUPER", "ALT", "SHIFT"],
  ["SUPER", "CTRL", "ALT"],
];

/** The snippets in hyprland/ describe their binding so. */
const description = "Pause truepoint";

export interface EscapeBinding {
  readonly mask: number;
  readonly ours: boolean;
}

export const maskOf = (modifiers: Modifiers): number => modifiers.reduce((mask, name) => mask | bits[name], 0);
export const chordOf = (modifiers: Modifiers): string => [...modifiers, "Escape"].join("+");

/** From Hyprland's plain answer to `binds`. */
export function bindingsInReply(reply: string): EscapeBinding[] {
  return reply
    .split(/^bind\w*$/m)
    .filter((binding) => /^\t(key: (.*\W)?(escape|code:9)|keycode: 9)$/im.test(binding))
    .map((binding) => ({ mask: Number(/modmask: (\d+)/.exec(binding)?.[1]), ours: binding.includes(description) }));
}

/** From config files of either syntax, for when Hyprland is not running. A variable is taken to be Super. */
export function bindingsInConfig(text: string): EscapeBinding[] {
  const words = { SUPER: /super|win\b|mod/i, CTRL: /ctrl|control/i, ALT: /alt/i, SHIFT: /shift/i };
  const names = Object.keys(bits) as (keyof typeof bits)[];
  return text.split("\n").flatMap((line) => {
    const chord = /^\s*(?:\w+\.)?bind(.*?)\b(?:escape|code:9)\b/i.exec(line)?.[1];
    if (chord === undefined) return [];
    return [{ mask: maskOf(names.filter((name) => words[name].test(chord))), ours: line.includes(description) }];
  });
}

/** The chord that is ours already, if nothing else has taken it, or else the first free one. */
export function freeChord(bindings: readonly EscapeBinding[]): Modifiers | null {
  const bound = (modifiers: Modifiers, ours: boolean): boolean =>
    bindings.some((binding) => binding.ours === ours && binding.mask === maskOf(modifiers));
  const free = candidates.filter((modifiers) => !bound(modifiers, false));
  return free.find((modifiers) => bound(modifiers, true)) ?? free[0] ?? null;
}
