export type Element = Record<string, unknown>;
