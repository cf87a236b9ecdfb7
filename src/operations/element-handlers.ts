import type { ElementResults } from "../contract/element-results.js";
import type { Handlers } from "./context.js";
import { extract, find, read } from "./find.js";
import { shell } from "./observe.js";
import { snapshot } from "./snapshot.js";
import { wait } from "./wait.js";

export const elementHandlers: Handlers<keyof ElementResults> = { shell, snapshot, find, read, extract, wait };
