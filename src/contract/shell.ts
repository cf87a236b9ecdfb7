export const shellKinds = ["panel", "dock", "menu", "launcher", "notification", "dialog", "desktop", "other"] as const;

export type ShellKind = (typeof shellKinds)[number];
