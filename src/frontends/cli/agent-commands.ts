import type { Command } from "commander";

export const addAgentCommands: (root: Command, json: boolean) => void = () => {};
