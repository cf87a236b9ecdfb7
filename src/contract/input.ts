export const buttons = ["left", "right", "middle", "back", "forward"] as const;
export type Button = (typeof buttons)[number];

export const modifiers = ["ctrl", "shift", "alt", "super"] as const;
export type Modifier = (typeof modifiers)[number];
