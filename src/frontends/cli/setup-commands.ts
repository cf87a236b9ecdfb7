import type { Command } from "commander";

export const addSetupCommands: (root: Command, json: boolean) => void = () => {};
